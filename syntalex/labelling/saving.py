"""The edited senses as a glossary beside the labels, for the other commands to read."""

from pathlib import Path

from syntalex.formats.glossary import read_senses
from syntalex.formats.writing import write_table
from syntalex.labelling.session import Session


def write_senses(session: Session) -> None:
    """The words that this session has no glossary and no edits for keep the rows that they had."""
    path = Path(f"{session.path}.senses.csv")
    with session.locked() as ledger:
        if not session.path or not (ledger.edited_words or path.exists()):
            return
        ours = {*ledger.edited_words, *session.kit.glossary} & session.desks.keys()
        earlier, own_name = (
            read_senses(path) if path.exists() else {},
            session.kit.inventory.names.own,
        )
        table = {key: own for key, own in earlier.items() if own_name(key[0]) not in ours}
        table |= {
            key: own for key, own in session.glossary(by_names=False).items() if key[0] in ours
        }
        if not table:
            return path.unlink(missing_ok=True)
        names = list(dict.fromkeys(name for columns in table.values() for name in columns))
        rows = ([*key, *(own.get(name, "") for name in names)] for key, own in table.items())
        write_table([["word", "sense", *names], *rows], path, "csv")
