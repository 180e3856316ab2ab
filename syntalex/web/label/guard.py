"""Keeping other sites, and the machine's other users, away from the page's texts and labels."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from syntalex.core.limits import MAX_REQUEST_BYTES

# A name that an attacker points at this machine would make their page the same origin.
_OWN_HOSTS = ("127.0.0.1", "localhost")
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "cross-origin-resource-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}


class Guard:
    """The page's own files hold no data. All that is under ``/api`` needs the token."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] == "http":
            refusal = self._refusal(Headers(scope=scope), scope["path"])
            await (refusal or self._app)(scope, receive, send_guarded)

    def _refusal(self, headers: Headers, path: str) -> PlainTextResponse | None:
        host = headers.get("host", "")
        if host.partition(":")[0] not in _OWN_HOSTS:
            return PlainTextResponse("This page answers only as 127.0.0.1 or localhost.", 403)
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("Another site may not use this page.", 403)
        if not path.startswith("/api"):
            return None
        if not secrets.compare_digest(headers.get("x-token", "").encode(), self._token.encode()):
            return PlainTextResponse("Open the address that `syntalex label` printed last.", 403)
        if (
            "transfer-encoding" in headers
            or int(headers.get("content-length", 0)) > MAX_REQUEST_BYTES
        ):
            return PlainTextResponse(f"A request may have {MAX_REQUEST_BYTES:,} bytes.", 413)
        return None
