"""What the labelling loop leaves beside the labels: a model, and the senses as a glossary."""

from pathlib import Path

from syntalex.formats.writing import write_table
from syntalex.labelling.session import Session


def save(session: Session, model: Path) -> list[Path]:
    """Gives the files that it wrote. The glossary is one only if the senses were edited."""
    session.model().save(model)
    if not (session.path and session.ledger.has_edited_senses):
        return [model]
    table, path = session.glossary(), session.path.with_suffix(".senses.csv")
    names = list(dict.fromkeys(name for columns in table.values() for name in columns))
    rows = ([*key, *(columns.get(name, "") for name in names)] for key, columns in table.items())
    write_table([["word", "sense", *names], *rows], path, "csv")
    return [model, path]
