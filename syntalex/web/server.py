"""Running an application on uvicorn."""

import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import uvicorn

from syntalex.core.errors import ConfigError

_SECONDS_TO_FINISH = 60


def run(app: Any, host: str, port: int, announce: Callable[[str], None]) -> None:
    """Serve until SIGTERM or Ctrl-C, and then finish the requests in flight.

    `announce` is given the address once it is listened on.
    """
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        raise ConfigError(
            f"cannot listen on {host}, port {port} ({error}); choose another"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    shown = f"[{host}]" if ":" in host else host
    announce(f"http://{shown}:{listener.getsockname()[1]}")
    # An address may hold text, so no request is logged.
    config = uvicorn.Config(
        app, access_log=False, log_level="error", timeout_graceful_shutdown=_SECONDS_TO_FINISH
    )
    # uvicorn raises the signal again once it has finished.
    with listener, suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
