"""Tables of senses and glossaries, in the forms that people keep them in."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from syntalex.core.errors import DataError, examples
from syntalex.formats.base import recognise
from syntalex.formats.entities import decode_entities
from syntalex.formats.in_memory import memory_rows
from syntalex.formats.markup import attributes
from syntalex.formats.rows import Row
from syntalex.formats.source import ReadOptions, Source
from syntalex.formats.table_format import TableFormat
from syntalex.formats.tables.delimited import Delimited
from syntalex.words.glossary import (
    DEFINITION,
    EXAMPLE,
    FORMS,
    GLOSSARY_ROLES,
    SenseTable,
    WordNetSenses,
    names_senses,
    role_of,
)
from syntalex.words.names import Names
from syntalex.words.spelling import tidy

_DICTIONARY_TAG = re.compile(r"<(lexelt|sense)\s([^<]*?)/?>(?=\s*+(?:<|\Z))", re.IGNORECASE)
_DICTIONARY_SIGN = re.compile(r"<sense\s[^<]*\bgloss\s*=", re.IGNORECASE)
# The gloss comes last, and holds bare quotes.
_GLOSS = re.compile(r'\bgloss\s*=\s*"(.*)"', re.IGNORECASE | re.DOTALL)
_WORD_COLUMNS = ("term", "acronym", "abbreviation", "lemma")
_ROLES = ("sense", "word", DEFINITION, EXAMPLE, FORMS)


def read_senses(
    data: Any, encoding: str | None = None, columns: Mapping[str, str] | None = None, **options: Any
) -> SenseTable:
    """Read a glossary, or any table that says more about each sense.

    Args:
        data: A table or list with the columns ``word``, ``sense``, ``definition`` and any others;
            a mapping of terms to their expansions, or a JSON file of one; a Senseval dictionary;
            or ``"wordnet"``.
        encoding: The file's encoding.
        columns: Our names for a table's columns, mapped to its own.
        **options: `word` names the word of a table that names none, and `words` picks some.
    """
    if isinstance(data, WordNetSenses) or (isinstance(data, str) and data.lower() == "wordnet"):
        return WordNetSenses()
    if isinstance(data, dict) and all(isinstance(key, tuple) for key in data) and data:
        return data
    mapped = {role: name for role, name in (columns or {}).items() if role in _ROLES}
    table: SenseTable = {}
    for place, word, sense, details in _entries(data, encoding, mapped):
        if not sense and not (word and FORMS in details):
            raise DataError(f"{place}: the sense is empty")
        if "\0" in word + sense:
            raise DataError(f"{place}: the word or the sense holds a NUL character")
        known = table.setdefault((word or options.get("word") or "", sense), details)
        # A sense may have a row for each of its examples.
        if differing := [
            n for n in details if role_of(n) != EXAMPLE and known.get(n, details[n]) != details[n]
        ]:
            raise DataError(
                f"{place}: {sense!r:.60} is described twice, with another {differing[0]}"
                + ("" if word else "; a word column tells two words' senses apart")
            )
        if known is not details:
            known.update(
                {n: t if known.get(n, t) == t else f"{known[n]}|{t}" for n, t in details.items()}
            )
    if not table:
        raise DataError(f"{data!s:.80} holds no senses")
    wanted = Names(options.get("words") or ())
    keeps = {
        word: not word or not options.get("words") or wanted.matching(word) for word, _ in table
    }
    if not any(keeps.values()):
        Names(keeps).chosen(options["words"], "the table of senses")
    return {key: details for key, details in table.items() if keeps[key[0]]}


#: A row's place, word, sense and other columns.
_Entry = tuple[str, str, str, dict[str, str]]


def _entries(data: Any, encoding: str | None, mapped: Mapping[str, str]) -> Iterator[_Entry]:
    options = ReadOptions(encoding, columns={r: n for r, n in mapped.items() if r in _ROLES[:2]})
    if not isinstance(data, str | os.PathLike):
        if _is_mapping_of_terms(data, mapped):
            return _terms(data, "the glossary")
        return _table(memory_rows(data, options), mapped)
    source = Source.of(data, options)
    if _DICTIONARY_SIGN.search(source.opening):
        return _dictionary(source)
    if source.opening.lstrip().startswith("{"):
        with suppress(json.JSONDecodeError, RecursionError):
            if _is_mapping_of_terms(
                terms := json.loads("".join(source.chunks()), object_pairs_hook=_merged), mapped
            ):
                return _terms(terms, source.name)
    format_ = recognise(source)
    return _table(
        (format_ if isinstance(format_, TableFormat) else Delimited()).rows(source), mapped
    )


def _merged(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An object in which a repeated key has all of its values."""
    merged: dict[str, Any] = {}
    for key, value in pairs:
        merged[key] = [*_items(merged[key]), *_items(value)] if key in merged else value
    return merged


def _items(given: Any) -> list[Any]:
    if isinstance(given, Mapping):
        return [given] if any(map(role_of, map(str, given))) else list(given.items())
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _is_mapping_of_terms(data: Any, mapped: Mapping[str, str]) -> bool:
    """Otherwise it is one row, or a table by columns. A glossary may well define "sense"."""
    if not isinstance(data, Mapping):
        return False
    headings = {"word", "sense", *_WORD_COLUMNS, *(name.casefold() for name in mapped.values())}
    known = [name for name in map(str, data) if name.casefold() in headings or role_of(name)]
    return len(data) > 20 or len(known) < min(2, len(data))


def _terms(terms: Mapping[Any, Any], name: str) -> Iterator[_Entry]:
    """Each term has an expansion, a list of them (each perhaps with a count), or named senses."""
    for term, given in terms.items():
        place, seen = f"{name}, {term!r:.40}", set()
        for item in _items(given) or [given]:
            sense, about, *_ = (
                (*item, None) if isinstance(item, list | tuple) and item else (item, None)
            )
            if isinstance(sense, Mapping):
                sense, about = sense.get("sense") or sense.get(DEFINITION), sense
            if not isinstance(sense, str) or isinstance(about, list | tuple):
                raise DataError(
                    f"{place}: expected an expansion or a list of them, not {item!r:.40}"
                )
            if not isinstance(about, Mapping):
                about = {DEFINITION: about if isinstance(about, str) else sense}
            details = {
                str(n): _cell(v, role_of(str(n))) for n, v in about.items() if v and n != "sense"
            }
            if (folded := tidy(sense).casefold()) not in seen or about.get(DEFINITION) != sense:
                seen.add(folded)
                yield place, str(term).strip(), sense.strip(), details


def _cell(value: Any, role: str | None) -> str:
    if isinstance(value, list | tuple) and role in (EXAMPLE, FORMS):
        return "|".join(map(str, value))
    return "" if value is None else str(value).strip()


def _dictionary(source: Source) -> Iterator[_Entry]:
    """Senseval-3's, which repeats some senses."""
    word, seen = "", set()
    for tag, inside in _DICTIONARY_TAG.findall("".join(source.chunks())):
        values, gloss = attributes(_GLOSS.sub("", inside)), _GLOSS.search(inside)
        if tag.lower() == "lexelt":
            word = values.get("item", "").strip()
        elif (key := (word, values.get("id", "").strip())) not in seen:
            seen.add(key)
            text = decode_entities(gloss[1]).strip() if gloss else ""
            text = text[1:-1] if text.startswith("(") and text.endswith(")") else text
            synonyms = ", ".join(values.get("synset", "").split()).replace("_", " ")
            yield source.name, *key, {DEFINITION: f"{synonyms}: {text}" if synonyms else text}


def _table(rows: Iterable[Row], mapped: Mapping[str, str]) -> Iterator[_Entry]:
    renamed = {name.strip().casefold(): role for role, name in mapped.items()}
    above = ""
    for row in rows:
        roles, names = row.columns.roles, row.columns.names
        folded = [name.strip().casefold() for name in names]
        details = {}
        for position, (name, cell) in enumerate(zip(names, row.cells, strict=True)):
            role = renamed.get(folded[position]) or role_of(name)
            if (text := _cell(cell, role)) and position not in (
                roles.get("sense"),
                roles.get("word"),
            ):
                # Answers carry a definition under the user's own name for it.
                details[name if role in (None, role_of(name)) and role != FORMS else role] = text
        found = f"the columns are {examples(names, 12)}"
        if row.columns.format != "jsonl" and (
            lacking := [
                n for n, role in renamed.items() if role in GLOSSARY_ROLES and n not in folded
            ]
        ):
            raise DataError(f"{row.place}: there is no column {lacking[0]!r}; {found}")
        is_glossary = DEFINITION in mapped or DEFINITION in map(role_of, names)
        if "sense" not in roles and not is_glossary:
            raise DataError(
                f"{row.place}: a table of senses needs a column called sense or definition; {found}"
            )
        try:
            word, sense = row.cell("word").strip(), row.cell("sense").strip()
        except DataError as error:
            raise DataError(f"{row.place}: {error}") from None
        terms = [name for name in names if name.strip().casefold() in _WORD_COLUMNS]
        if "word" not in roles and terms and (is_glossary or len(names) == 2):
            word = details.pop(terms[0], "")
        # A spreadsheet saves merged cells as one value above blanks.
        above = word = word or (above if is_glossary else "")
        if "sense" not in roles:
            defining = sorted(
                (n for n in details if role_of(n) == DEFINITION), key=lambda n: not names_senses(n)
            )
            sense = details[defining[0]] if defining else ""
        yield row.place, word, sense, details
