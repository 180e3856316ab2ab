"""The application that answers ``/tag`` and ``/predict``."""

from typing import Annotated, Any

import msgspec
from fastapi import FastAPI, HTTPException, Request, Response
from fastapi_offline import FastAPIOffline
from starlette.requests import ClientDisconnect

from syntalex.core import limits
from syntalex.core.errors import DataError, log
from syntalex.core.version import __version__
from syntalex.models.model import Model
from syntalex.web.answering import Predicting, Tagging
from syntalex.web.batching import Batcher, Work

# The examples in the OpenAPI docs.
_PLACE = {"start": 19, "end": 23, "text": "bank"}
_ANSWER = {
    "word": "bank",
    "sense": "river",
    "probabilities": {"river": 0.9, "money": 0.1},
    "source": "model",
    "confidence": 0.88,
    "unknown": 0.02,
}


class Texts(msgspec.Struct, forbid_unknown_fields=True):
    texts: Annotated[list[str], msgspec.Meta(max_length=limits.MAX_REQUEST_TEXTS)]


def service(model: Model, min_confidence: float = 0.0) -> FastAPI:
    """The model should have been loaded with no cache, which would keep pieces of the requests."""
    tag, predict, batcher = Tagging(min_confidence), Predicting(min_confidence), Batcher(model)
    # The first client should not wait for a pipeline or an encoder to open.
    tag(
        model,
        [f"A {model.lexicon.word(word).lemma} here." for word in model.words[:20] or ["bank"]],
    )
    app: FastAPI = FastAPIOffline(
        title="syntalex", version=__version__, redoc_url=None, lifespan=batcher.lifespan
    )

    @app.post("/tag", **_documented("We fished from the bank.", [_PLACE | _ANSWER]))
    async def tag_texts(request: Request) -> Response:
        """Find the model's words in each text. `results` has a list of targets for each."""
        return await _respond(request, batcher, tag)

    @app.post("/predict", **_documented("We fished from the [bank].", _ANSWER))
    async def predict_texts(request: Request) -> Response:
        """Answer the target that each text marks. A word that the model lacks has no `sense`."""
        return await _respond(request, batcher, predict)

    @app.get("/health")
    async def health() -> dict[str, str | int]:
        """The model is open and ready."""
        return {"status": "ok", "version": __version__, "words": len(model.lexicon.senses)}

    return app


def _documented(text: str, result: Any) -> dict[str, Any]:
    body = {"schema": msgspec.json.schema(Texts)["$defs"]["Texts"], "example": {"texts": [text]}}
    given = {"schema": {"type": "object"}, "example": {"results": [result]}}
    return {
        "openapi_extra": {"requestBody": {"required": True, "content": {"application/json": body}}},
        "responses": {
            200: {"content": {"application/json": given}},
            413: {"description": f"The request has over {limits.MAX_REQUEST_BYTES:,} bytes"},
            422: {"description": "The request is malformed; `detail` says how"},
        },
    }


async def _respond(request: Request, batcher: Batcher, work: Work) -> Response:
    try:
        texts = msgspec.json.decode(await _body(request), type=Texts).texts
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise HTTPException(
            422, f'expected {{"texts": ["..."]}} in UTF-8: {error!s:.200}'
        ) from None
    try:
        results = await batcher.answer(work, texts) if texts else []
    except DataError as error:
        raise HTTPException(422, str(error)) from None
    except Exception as error:
        # Its message and its traceback may quote the request.
        log.error(f"A request failed with {type(error).__name__}")
        raise HTTPException(500, f"answering failed: {error!s:.200}") from None
    return Response(msgspec.json.encode({"results": results}), media_type="application/json")


async def _body(request: Request) -> bytearray:
    body, most = bytearray(), limits.MAX_REQUEST_BYTES
    if int(request.headers.get("content-length", 0)) <= most:
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    break
            else:
                return body
        except ClientDisconnect:
            raise HTTPException(400, "the request was cut off") from None
    raise HTTPException(413, f"a request may have {most:,} bytes; send fewer texts at once")
