"""Predictions beside the rows that they were made for."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from syntalex.core.answers import Answers
from syntalex.core.corpus import Corpus, Instance
from syntalex.formats.answers.records import SenseDetails, prediction_records
from syntalex.formats.marked import marked_text
from syntalex.formats.rows import PREDICTED, Columns, Row, distinct, find_roles
from syntalex.formats.tables.json_lines import ANALYSIS
from syntalex.formats.writing import Losses

_REASON = "reason"

Batches = Iterable[tuple[Corpus, Answers]]


def with_own_keys(batches: Batches, details: SenseDetails) -> Iterator[dict[str, Any]]:
    """Each prediction's record, followed by its row's cells. A gold sense is `input_sense`."""
    for corpus, answers in batches:
        for instance, record in zip(corpus, prediction_records(answers, details), strict=True):
            for name, value in (instance.row or {}).items():
                ours = name.strip().lower()
                if ours in ("id", "word") and str(value).strip() == record[ours]:
                    continue
                if name != ANALYSIS:
                    record[f"input_{name}" if ours in record else name] = value
            yield record | ({_REASON: instance.problem} if instance.problem else {})


def prediction_rows(
    batches: Batches,
    details: SenseDetails,
    about: Sequence[str],
    probabilities: bool,
    losses: Losses,
) -> Iterator[list[Any]]:
    """A header, and each row with its answer after its own cells.

    Args:
        batches: The instances with their answers.
        details: Gives a sense's details.
        about: The details' names.
        probabilities: Whether to add a column with every sense's probability.
        losses: Counts the columns that only later tables have.
    """
    own: Columns | None = None
    added: list[str] | None = None
    ahead = list(islice(batches := iter(batches), 2))
    # The header comes first, so a table too long to look through gets the column in any case.
    reasons = len(ahead) > 1 or any(i.problem for corpus, _ in ahead for i in corpus)
    for corpus, answers in chain(ahead, batches):
        shares = answers.probabilities() if probabilities else None
        unknown = answers.unknown_or_zero.round(6).tolist()
        rows = zip(corpus, answers.best(), answers.confidence().round(6).tolist(), strict=True)
        for number, (instance, sense, confidence) in enumerate(rows):
            if added is None:
                own = instance.row.columns if isinstance(instance.row, Row) else None
                # With these, the table can be scored whatever its own columns are called.
                named = find_roles(own.names, {}) if own else {}
                added = [name for name in ("id", "word") if name not in named]
                ours = [
                    PREDICTED,
                    "confidence",
                    "unknown",
                    *(["probabilities"] * probabilities),
                    *about,
                ]
                ours += [_REASON] * reasons
                names = own.names if own else ()
                header = distinct([*names, *added, *([] if own else ["text"]), *ours])
                yield [*names, *header[len(names) :]]
            cells = _own_cells(instance, own, losses) if own else []
            cells += [getattr(instance, name) for name in added]
            cells += [] if own else [marked_text(instance)]
            cells += [sense, confidence if sense else None, unknown[number] or (sense and 0.0)]
            if shares:
                cells.append({name: round(share, 6) for name, share in shares[number].items()})
            if about:
                known = details(sense, instance.word) if sense else {}
                cells += [known.get(name) for name in about]
            yield cells + [instance.problem] * reasons


def _own_cells(instance: Instance, columns: Columns, losses: Losses) -> list[Any]:
    row = instance.row
    if isinstance(row, Row) and row.columns.names == columns.names:
        blank_id = None if row.cell("id").strip() else row.columns.roles.get("id")
        return [instance.id if at == blank_id else cell for at, cell in enumerate(row.cells)]
    cells = {
        name.casefold(): cell for name, cell in (row or {"text": marked_text(instance)}).items()
    }
    cells = {"id": instance.id, "word": instance.word} | cells
    ordered = [cells.pop(name.casefold(), None) for name in columns.positions]
    losses.update(f"the column {name!r}" for name in cells if name not in ("id", "word"))
    return ordered
