"""The all-words XML of the unified evaluation framework (Raganato et al. 2017)."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from syntalex.core.corpus import Instance
from syntalex.formats.answers.lines import read_key_file
from syntalex.formats.base import FORMATS, Format
from syntalex.formats.entities import decode_entities
from syntalex.formats.markup import Scanner, attributes
from syntalex.formats.running_text import RunningText, Target
from syntalex.formats.source import Source
from syntalex.words.language import language_code
from syntalex.words.names import pos_of_tag, wordnet_spelling

_SIGN = re.compile(r"<sentence\b[^<]*<(?:wf|instance)\s[^<]*\blemma\s*=", re.IGNORECASE)
_TAG = re.compile(
    r"""<(?:!--|(/?corpus|/?text|/?sentence|wf|instance)\b((?:"[^"<]*+"|'[^'<]*+'|[^<>])*+)>)""",
    re.IGNORECASE,
)
_TOKEN_END = re.compile(r"</(?:wf|instance)\s*>", re.IGNORECASE)
_COMMENT_END = re.compile("-->")


@FORMATS.register("all-words")
class Unified(Format):
    """``NAME.data.xml`` takes its labels from ``NAME.gold.key.txt``, if that is beside it."""

    order = 15

    def recognises(self, source: Source) -> bool:
        return bool(_SIGN.search(source.opening))

    def companions(self, source: Source) -> list[Path]:
        return [_key_beside(source)]

    def read(self, source: Source) -> Iterator[Instance]:
        gold = _gold_senses(source)
        scanner, language = Scanner(source), source.options.language
        text, is_open = RunningText(language, None), False
        for match in scanner.matches(_TAG):
            if match[1] is None:
                scanner.read_until(_COMMENT_END, "a comment")
                continue
            tag, values, empty = match[1].lower(), attributes(match[2]), match[2].endswith("/")
            if tag in ("wf", "instance"):
                form = "" if empty else scanner.read_until(_TOKEN_END, f"<{tag}>")
                if "<" in form and re.search(r"</?\w", form):
                    raise source.error(f"a <{tag}> holds other tags; is it closed?", scanner.line)
                form = " ".join(decode_entities(form).split())
                lemma = wordnet_spelling(values.get("lemma") or form)
                if tag == "instance" and not (form and values.get("id", "").strip()):
                    raise source.error('an <instance> needs id="..." and a word', scanner.line)
                if form:
                    target = _target(values, lemma, gold) if tag == "instance" else None
                    text.add(form, values.get("pos", ""), lemma, target)
            elif tag.endswith("sentence"):
                text.start_sentence()
            else:
                yield from text.instances()
                if tag == "corpus":
                    language = source.options.language or language_code(values.get("lang"))
                text = RunningText(language, values.get("id"))
                is_open = not tag.startswith("/")
        if is_open:
            raise source.error("the last <text> is not closed; is the file cut off?")
        yield from text.instances()


def _key_beside(source: Source) -> Path:
    return source.beside(f"{source.path.stem.removesuffix('.data')}.gold.key.txt")


def _gold_senses(source: Source) -> dict[str, tuple[str, ...]]:
    if not (path := _key_beside(source)).is_file():
        return {}
    key = read_key_file(Source.of(path, source.options))
    return dict(zip(key.ids, key.senses, strict=True))


def _target(values: Mapping[str, str], lemma: str, gold: Mapping[str, tuple[str, ...]]) -> Target:
    id_, tag = values["id"].strip(), values.get("pos", "").strip()
    pos = pos_of_tag(tag)
    return Target(f"{lemma}.{pos}" if pos else lemma, id_, gold.get(id_, ()), tag or None)
