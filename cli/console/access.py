"""Who may use the console: where it listens, and which requests it accepts."""

from __future__ import annotations

import ipaddress
import re
import secrets
from dataclasses import dataclass

import platformdirs
from websockets.http11 import Request

from motion_gen.core.errors import InputError, quoted

_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?")  # a tunnel may change the port
_COOKIE = "motion_gen_key"


@dataclass(frozen=True)
class Access:
    """By default, the users of this machine. With a `key`, whoever has it and can reach `host`."""

    host: str = "127.0.0.1"
    key: str = ""

    @classmethod
    def on_network(cls, host: str) -> Access:
        """At one of this machine's IPv4 addresses, with this user's stored key."""
        try:
            address = ipaddress.IPv4Address(host)
        except ValueError as error:
            raise InputError(f"--host needs an IPv4 address, not {quoted(host)}") from error
        if address.is_unspecified or address.is_global:
            raise InputError(
                f"--host needs this machine's address on a private network, not {host}"
            )
        return cls(host, _stored_key())

    @property
    def first_path(self) -> str:
        """What the operator opens. Its answer sets `cookie`, which carries the key from then on."""
        return f"/?key={self.key}" if self.key else "/"

    @property
    def cookie(self) -> str:
        return f"{_COOKIE}={self.key}; HttpOnly; SameSite=Strict"

    def link(self, port: int) -> str:
        if self.key:
            return f"http://{self.host}:{port}{self.first_path}"
        return f"http://localhost:{port}"

    def allows(self, request: Request) -> bool:
        """Never a request that another web page made."""

        def header(name: str) -> str:
            return "; ".join(request.headers.get_all(name))

        host = header("Host")
        if header("Upgrade") and header("Origin") != f"http://{host}":
            return False
        if header("Sec-Fetch-Site") not in ("", "none", "same-origin"):
            return False
        if not self.key:
            return bool(_LOOPBACK.fullmatch(host))
        keys = re.findall(
            rf"(?:^/\?key|\b{_COOKIE})=([0-9a-f]+)", f"{request.path} {header('Cookie')}"
        )
        return any(secrets.compare_digest(key, self.key) for key in keys)


def _stored_key() -> str:
    """Made on first use, and kept so that a phone reconnects after a restart."""
    file = platformdirs.user_state_path("motion_gen") / "console_key"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch(0o600)
        if not re.fullmatch(rb"[0-9a-f]{16}", file.read_bytes()):
            file.write_text(secrets.token_hex(8))
        return file.read_text()
    except OSError as error:
        raise InputError(f"cannot keep the console's key in {file}: {error.strerror}") from error
