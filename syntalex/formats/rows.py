"""A table's rows, and which of its columns mean something to us."""

import ast
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, count, islice
from numbers import Real
from typing import Any

from syntalex.core.errors import ConfigError, DataError, counted, examples, log
from syntalex.core.limits import MAX_COLUMNS
from syntalex.formats.source import ReadOptions
from syntalex.words.glossary import GLOSSARY_ROLES

CONCORDANCE = ("left", "keyword", "right")
_PLACES = ("start", "end", "span", "target", "tokens", "index")
ROLES = ("text", "sense", "id", "word", "document", "language", *_PLACES, *CONCORDANCE)
#: The column of a table of predictions that holds the answers.
PREDICTED = "predicted_sense"
#: How far down the header may stand.
OPENING_ROWS = 50

# What people call a document's id, and concordancers their three columns.
_ALIASES = {
    **dict.fromkeys(("doc", "docid", "documentid", "pmid"), "document"),
    **dict.fromkeys(("leftcontext", "contextleft", "contextbefore"), "left"),
    **dict.fromkeys(("kwic", "node", "hit", "match", "queryitem", "searchterm"), "keyword"),
    **dict.fromkeys(("rightcontext", "contextright", "contextafter"), "right"),
}
_LITERAL = re.compile(r"""\s*+(?:\[\]|[\[{(](?=[^,'":]*+[,'":]).{1,100000}[\]})])\s*+""", re.DOTALL)
_NOT_IN_NAMES = re.compile(r"[\s_\-\ufeff]+")

#: A row's number in its file, and its cells.
Numbered = tuple[int, list[str]]


class Columns:
    """A header.

    Attributes:
        names: The columns as the table names them.
        roles: The position of each column that we read, by our name for it.
        place: What a row's number follows in messages, such as ``a.csv, line``.
        format: The format that predictions for the table come back in.
    """

    def __init__(self, names: Sequence[str], place: str, options: ReadOptions, format: str = "csv"):
        self.names, self.place, self.format = tuple(names), place, format
        self.roles = find_roles(names, options.columns)
        keys = names if len(set(names)) == len(names) else distinct(names)
        self.positions = {name: position for position, name in enumerate(keys)}

    def check(self, options: ReadOptions, number: int) -> None:
        """Refuse a header that leaves it open where the text or a mapped column is."""
        found = f"the columns are {examples(self.names, 12)}"
        for role, name in options.columns.items():
            if role not in self.roles and role not in ("sense", *GLOSSARY_ROLES):
                raise DataError(f"{self.place} {number}: there is no column {name!r}; {found}")
        if not has_text(self.roles):
            raise DataError(
                f"{self.place} {number}: there is no column called text; {found}. Name yours, as "
                "in --columns text=sentence (or text=1,sense=2 with no header)"
            )
        plain = [_plain(name) for name in self.names]
        for position in self.roles.values():
            if plain.count(plain[position]) > 1:
                name = self.names[position]
                raise DataError(f"{self.place} {number}: two columns are called {name!r}")


class Row(Mapping[str, Any]):
    """A row's cells, by their columns' names.

    Attributes:
        number: Its line or row in the file.
        names_word: Whether its word was given, and not taken from the target or the file's name.
        problem: Why it has no target, if it has none.
    """

    __slots__ = ("cells", "columns", "names_word", "number", "problem")

    def __init__(self, columns: Columns, cells: Sequence[Any], number: int) -> None:
        self.columns, self.cells, self.number, self.names_word = columns, cells, number, True
        self.problem: str | None = None

    def __getitem__(self, name: str) -> Any:
        return self.cells[self.columns.positions[name]]

    def __iter__(self) -> Iterator[str]:
        return iter(self.columns.positions)

    def __len__(self) -> int:
        return len(self.columns.positions)

    @property
    def place(self) -> str:
        return f"{self.columns.place} {self.number}"

    def value(self, role: str) -> Any:
        """What the column that has a role holds; None where there is none."""
        position = self.columns.roles.get(role)
        return None if position is None else self.cells[position]

    def cell(self, role: str) -> str:
        """That value as text."""
        position = self.columns.roles.get(role)
        if position is None or (value := self.cells[position]) is None:
            return ""
        return value if type(value) is str else _text(value, role)

    def listed(self, role: str) -> Any:
        """That value, with a list or an object that a spreadsheet holds as text made one again."""
        value = self.value(role)
        if isinstance(value, str) and _LITERAL.fullmatch(value):
            for parse in (json.loads, ast.literal_eval):
                with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                    return parse(value.strip())
        return value

    def senses(self) -> tuple[str, ...]:
        value = self.listed("sense")
        if isinstance(value, list | tuple | set | dict):
            kinds = {isinstance(item, str) for item in value if item is not None}
            if isinstance(value, dict) or len(kinds) > 1:
                raise DataError(f"a sense must be a label or a list of labels, not {value!r:.60}")
            labels = (_text(item, "a sense").strip() for item in value if item is not None)
            return tuple(dict.fromkeys(filter(None, labels)))
        sense = self.cell("sense").strip()
        if "\n" in sense and self.columns.format in ("csv", "tsv"):
            raise DataError(f"the sense {sense!r:.40} runs over lines; is a quote left open?")
        return (sense,) if sense else ()

    def others(self) -> dict[str, Any]:
        """The cells that are the user's own."""
        roles, names = self.columns.roles, self.columns.names
        ours = {at for role, at in roles.items() if role != "document" or _plain(names[at]) == role}
        return {n: self.cells[at] for n, at in self.columns.positions.items() if at not in ours}


def _text(value: Any, what: str) -> str:
    if isinstance(value, list | tuple | set | dict):
        raise DataError(f"{what} must be text or a number, not {value!r:.40}")
    # One blank makes pandas turn a column of whole numbers into floats.
    is_float = type(value) is float or (isinstance(value, Real) and hasattr(value, "dtype"))
    return str(value).removesuffix(".0") if is_float else str(value)


def distinct(names: Iterable[str]) -> list[str]:
    """Names, with a number after each repeat: ``note``, ``note_2``."""
    taken: dict[str, str] = {}
    for name in names:
        numbered = (f"{name}_{n}" if n > 1 else name for n in count(1))
        free = next(name for name in numbered if name.strip().casefold() not in taken)
        taken[free.strip().casefold()] = free
    return list(taken.values())


def _plain(name: str) -> str:
    return _NOT_IN_NAMES.sub("", name[:100]).casefold()


def find_roles(names: Sequence[str], mapped: Mapping[str, str]) -> dict[str, int]:
    """The position of each column that we read. Letter case and spacing do not count."""
    mapped = {role: name for role, name in mapped.items() if role not in GLOSSARY_ROLES}
    if unknown := sorted(mapped.keys() - set(ROLES)):
        raise ConfigError(
            f"--columns takes OURS=YOURS, and {unknown[0]!r} is none of ours: {', '.join(ROLES)}"
        )
    positions = {_plain(name): position for position, name in enumerate(names)}
    roles = {r: positions[_plain(n)] for r, n in mapped.items() if _plain(n) in positions}
    for name, role in (*zip(ROLES, ROLES, strict=True), *_ALIASES.items()):
        if name in positions and positions[name] not in roles.values():
            roles.setdefault(role, positions[name])
    # Beside a text, columns of these names are the user's own, unless they are mapped.
    unused = {*CONCORDANCE, *({"tokens", "index"} - mapped.keys())} if "text" in roles else set()
    if "tokens" not in roles.keys() - unused:
        unused |= {"index"} - mapped.keys()
    else:
        unused = unused - {"index"}
    return {role: position for role, position in roles.items() if role not in unused}


def has_text(roles: Mapping[str, int]) -> bool:
    return "text" in roles or "tokens" in roles or all(role in roles for role in CONCORDANCE)


def find_header(opening: Sequence[Numbered], options: ReadOptions) -> tuple[int, list[str]]:
    """How many rows of the opening precede the data, and the columns' names.

    The header is the row that names most of our columns, and else the first of the widest.
    """
    counts = [len(find_roles(cells, options.columns)) for _, cells in opening]
    width = max(len(cells) for _, cells in opening)
    best = counts.index(max(counts))
    if not has_text(find_roles(opening[best][1], options.columns)):
        if options.columns and all(name.isdigit() for name in options.columns.values()):
            return 0, [str(number + 1) for number in range(width)]
        if _is_concordance([cells for _, cells in opening]):
            return 0, list(CONCORDANCE)
    if not counts[best]:
        filled = [sum(map(bool, cells)) for _, cells in opening]
        best = filled.index(max(filled))
    return best + 1, [name.strip() for name in opening[best][1]]


def _is_concordance(rows: Sequence[Sequence[str]]) -> bool:
    """Whether rows with no header are a short keyword between two stretches of text."""
    if any(len(cells) != len(CONCORDANCE) for cells in rows):
        return False
    stems = [keyword.strip()[:3].casefold() for _, keyword, _ in rows]
    fitting = sum(
        " " in left.strip()
        and " " in right.strip()
        and 0 < len(keyword.split()) <= 3
        and keyword.strip() not in left
        for left, keyword, right in rows
    )
    return 2 * fitting > len(rows) and (stems[0] in stems[1:] or fitting == len(rows))


def filled(rows: Iterable[Numbered]) -> Iterator[Numbered]:
    return (row for row in rows if row[1] and (row[1][0].strip() or "".join(row[1]).strip()))


def under_header(
    rows: Iterable[Numbered], place: str, options: ReadOptions, format: str = "csv"
) -> Iterator[Row]:
    """The data rows of a grid, which may have a title, empty rows and its header repeated."""
    rows = filled(rows)
    if not (opening := list(islice(rows, OPENING_ROWS))):
        return
    skipped, names = find_header(opening, options)
    header = opening[skipped - 1][1] if skipped else None
    if skipped > 1:
        above = counted(skipped - 1, "row")
        log.info(f"{place} {opening[skipped - 1][0]} is the header; passed over {above} above it")
    while names and not names[-1]:
        names.pop()
    if len(names) > MAX_COLUMNS:
        raise DataError(f"{place} {opening[0][0]}: a table may have {MAX_COLUMNS:,} columns")
    columns, width = Columns(names, place, options, format), len(names)
    for number, cells in chain(opening[skipped:], rows):
        if cells == header:
            continue
        if len(cells) != width:
            if "".join(cells[width:]).strip():
                raise DataError(
                    f"{place} {number}: there are {len(cells)} cells under "
                    f"{counted(width, 'named column')}; name every column, and put text that "
                    "holds the separator in double quotes"
                )
            cells = cells[:width] + [""] * (width - len(cells))
        yield Row(columns, cells, number)


def from_records(
    records: Iterable[tuple[int, Mapping[Any, Any]]], place: str, options: ReadOptions
) -> Iterator[Row]:
    """Rows from numbered mappings, whose keys may differ from one to the next."""
    known: dict[tuple[Any, ...], Columns] = {}
    for number, record in records:
        if (columns := known.get(keys := tuple(record))) is None:
            if len(known) > OPENING_ROWS:
                known.clear()
            columns = known[keys] = Columns(list(map(str, keys)), place, options, "jsonl")
        if keys:
            yield Row(columns, list(record.values()), number)
