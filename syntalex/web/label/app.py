"""The labelling page's application, and the thread that reads behind it."""

import inspect
import mimetypes
import secrets
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from syntalex.core.errors import SyntalexError, described, log
from syntalex.core.parallel import one_thread
from syntalex.labelling.ledger import ConflictError
from syntalex.labelling.session import Session
from syntalex.web.label.actions import Actions
from syntalex.web.label.guard import Guard
from syntalex.web.server import run

# A request takes the interpreter's lock back from the reader hundreds of times.
_SECONDS_BETWEEN_SWITCHES = 5e-5


class _Reader(threading.Thread):
    """Keeps a session working."""

    def __init__(self, session: Session) -> None:
        super().__init__(daemon=True)
        self._session, self.woken, self._problem = session, threading.Event(), ""

    def problems(self) -> str:
        unread = [f"Not all was read: {described(error)}" for error in self._session.problems]
        return " ".join(filter(None, [self._problem, *unread[:3]]))

    def run(self) -> None:
        while True:
            self.woken.clear()
            try:
                has_more, self._problem = self._session.work(), ""
                if has_more:
                    continue
            except Exception as error:
                if (problem := described(error)) != self._problem:
                    log.error(f"Error: {problem}")
                self._problem = problem
            self.woken.wait()


def serve(session: Session, model: Path, port: int, announce: Callable[[str], None]) -> None:
    """Serve on this machine alone, until SIGTERM or Ctrl-C. `announce` is given the address."""
    token, reader, actions = secrets.token_urlsafe(24), _Reader(session), Actions(session, model)
    # Windows may call scripts plain text, which browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    names = [name for name in vars(Actions) if not name.startswith("_")]
    routes = [_route(name, getattr(actions, name), reader) for name in names]
    files = Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    sys.setswitchinterval(_SECONDS_BETWEEN_SWITCHES)

    def start(address: str) -> None:
        # No browser sends what follows the # to any server.
        announce(f"{address}/#{token}")
        reader.start()

    with one_thread():
        # A mistake in the text or the options shows here, before there is a page.
        session.work()
        run(Guard(Starlette(routes=[*routes, files]), token), "127.0.0.1", port, start)


def _route(name: str, action: Callable[..., dict[str, Any]], reader: _Reader) -> Route:
    fields = [
        (p.name, p.annotation) if p.default is p.empty else (p.name, p.annotation, p.default)
        for p in inspect.signature(action).parameters.values()
    ]
    body = msgspec.defstruct(name, fields, forbid_unknown_fields=True)

    async def respond(request: Request) -> Response:
        try:
            arguments = msgspec.structs.asdict(msgspec.json.decode(await request.body(), type=body))
            result = await run_in_threadpool(action, **arguments)
        except Exception as error:
            is_ours = isinstance(error, SyntalexError | msgspec.DecodeError)
            status = 409 if isinstance(error, ConflictError) else 422 if is_ours else 500
            return PlainTextResponse(described(error), status)
        finally:
            reader.woken.set()
        content = msgspec.json.encode(result | {"problem": reader.problems()})
        return Response(content, media_type="application/json")

    return Route(f"/api/{name}", respond, methods=["POST"])
