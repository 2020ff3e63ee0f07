"""Whether the model, its back end and the validator's tracker work here."""

from __future__ import annotations

from collections.abc import Iterator

import onnxruntime

from motion_gen.core.errors import MotionGenError
from motion_gen.core.intent import Intent, Velocity
from motion_gen.node.planner.settings import PlannerNodeSettings
from motion_gen.stream.offline import Studio

from . import Finding

_SLOW = "slower than real time"


def findings(settings: PlannerNodeSettings, profile: str) -> Iterator[Finding]:
    providers = (
        name.removesuffix("ExecutionProvider") for name in onnxruntime.get_available_providers()
    )
    yield Finding(f"ONNX Runtime {onnxruntime.__version__} offers {', '.join(providers)}")
    fix = "check the model's name or folder; make setup fetches what the built-in one needs"
    try:
        tracked = settings.model_copy(update={"tracker": settings.validating_tracker, "seed": 0})
        studio = Studio(tracked, profile)
        studio.catalog.time_model()
        described = studio.catalog.description
        faster = (
            "use a GPU, ardy.precision int8 or fewer ardy.steps; until then it cannot be steered"
        )
        yield Finding(f"the model is {described}", faster * (_SLOW in described), False)

        fix = "set tracker to a folder or file that is here; builtin is the shipped one"
        yield Finding(f"plans are validated with {studio.pipeline.validator.tracker.name}")

        fix = "loosen limits.*, or try --model gait to tell the model from the tracker"
        made = studio.generate(Intent(route=Velocity(0.3), seconds=1.0)).steps[0]
        yield Finding(f"a short walk passes, tracked to {made.joint_error:.2f} rad")
    except MotionGenError as error:
        yield Finding(str(error), fix)
