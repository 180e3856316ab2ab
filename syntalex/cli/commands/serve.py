from typing import Any

import syntalex
from syntalex.cli import options
from syntalex.cli.extras import needing_web_extra
from syntalex.core.errors import log


@options.command
@options.model
@options.text("HOST", "--host", default="127.0.0.1", help="By default, this machine alone.")
@options.number("--port", bounds=(0, 65535), default=8000, help="8000 by default; 0 for any.")
@options.min_confidence
@options.senses
@options.spacy_model
@options.jobs
def command(
    model_file: str, host: str, port: int, min_confidence: float, senses: str, **loading: Any
) -> None:
    """Answer over HTTP: POST /tag and POST /predict, with {"texts": [...]}."""
    with needing_web_extra():
        from syntalex.web.server import run
        from syntalex.web.service import service

    model = syntalex.load(model_file, cache=False, **loading)
    if senses:
        model = model.with_senses(syntalex.read_senses(senses))
    app = service(model, min_confidence)
    run(app, host, port, lambda address: log.info(f"Serving on {address} (the API is at /docs)"))
