"""The encoder node: prompts to vectors, for a robot with no room for the language model."""

from __future__ import annotations

from motion_gen.core.errors import InputError, quoted
from motion_gen.generate.language import MAX_CHARACTERS
from motion_gen.generate.text.settings import EncoderSettings
from motion_gen.srv import EncodePrompt

from ..running import ConfiguredNode, run
from .client import SERVICE


class EncoderNode(ConfiguredNode):
    """The service appears only once the model is loaded."""

    is_sole = False

    def __init__(self) -> None:
        super().__init__("encoder")
        self._encoder = self.configure(EncoderSettings).load()
        self.create_service(EncodePrompt, SERVICE, self._serve)
        self.get_logger().info(f"serving {self._encoder.name}")

    def _serve(
        self, request: EncodePrompt.Request, response: EncodePrompt.Response
    ) -> EncodePrompt.Response:
        try:
            if not request.text.strip() or len(request.text) > MAX_CHARACTERS:
                raise InputError(f"a prompt needs 1 to {MAX_CHARACTERS} characters")
            response.vector = self._encoder.encode(request.text).tolist()
            response.encoder = self._encoder.name
        except (InputError, RuntimeError) as error:  # torch's, such as running out of memory
            response.error = str(error)
        self.get_logger().info(f"{quoted(request.text)}: {response.error or 'encoded'}")
        return response


def main() -> None:
    run(EncoderNode)
