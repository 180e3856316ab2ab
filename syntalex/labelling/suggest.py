"""Choosing what to label next: the occurrences whose two likeliest senses are closest."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from syntalex.core.corpus import Instance
from syntalex.core.errors import ConfigError, DataError, counted, examples, log
from syntalex.formats.marked import marked_text
from syntalex.formats.reading import DataLike, only_words, read
from syntalex.formats.texts import unlabelled_parts
from syntalex.models.model import Model
from syntalex.words.spelling import squeezed

# Enough of the text on each side to tell occurrences apart, however the text was cut.
_TELLING_CHARACTERS = 30


def suggest(
    model: Model,
    *data: DataLike,
    count: int = 50,
    exclude: DataLike = (),
    words: Iterable[str] | None = None,
    **options: Any,
) -> list[dict[str, Any]]:
    """The occurrences most worth labelling, the best first, as rows with an empty ``sense``.

    Args:
        model: A model trained on the labels so far.
        *data: Files or lists of running text, or anything that `read` takes.
        count: How many to choose.
        exclude: The data that is labelled already.
        words: Keep to these words.
        **options: `read`'s options.
    """
    if count < 1:
        raise ConfigError(f"count must be 1 or more, not {count}")
    labelled = read(exclude, **{**options, "part": "all"})
    known = {_identity(instance) for instance in labelled if instance.senses}
    found = _occurrences(model, data, options)
    candidates = (i for i in (only_words(found, words) if words else found) if not i.senses)
    best: dict[str, tuple[float, Instance, str, float]] = {}
    seen, worst = 0, 2.0
    for corpus, answers in model.answer_stream(candidates):
        seen += len(corpus)
        rows = model.finder.renamed(corpus), answers.probabilities(), answers.confidence().tolist()
        for instance, shares, confidence in zip(*rows, strict=True):
            first, second, *_ = *islice(shares.values(), 2), 0.0, 0.0
            if shares and first - second < worst and (key := _identity(instance)) not in known:
                best.setdefault(key, (first - second, instance, next(iter(shares)), confidence))
        best = dict(sorted(best.items(), key=lambda item: item[1][0])[:count])
        if len(best) == count:
            worst = max(margin for margin, *_ in best.values())
    if not best:
        raise DataError(
            f"found no unlabelled occurrence of the model's words ({examples(model.words, 8)})"
        )
    log.info(f"Chose {len(best):,} of {counted(seen, 'unlabelled occurrence')}")
    return [_row(*chosen[1:]) for chosen in best.values()]


def _occurrences(model: Model, data: Iterable[Any], options: dict[str, Any]) -> Iterator[Instance]:
    for source in data:
        for instances, text in unlabelled_parts(source, model.finder.knows, **options):
            yield from instances or model.finder.occurrences(part.text for part in text or ())


def _identity(instance: Instance) -> str:
    left, right = squeezed(instance.left), squeezed(instance.right)
    return f"{left[-_TELLING_CHARACTERS:]} {instance.target} {right[:_TELLING_CHARACTERS]}"


def _row(instance: Instance, sense: str, confidence: float) -> dict[str, Any]:
    return {
        "id": instance.id,
        "word": instance.word,
        "text": marked_text(instance),
        "sense": "",
        "suggested_sense": sense,
        "confidence": round(confidence, 3),
    }
