"""brat's standoff files: NAME.ann beside NAME.txt."""

import re
from collections.abc import Iterator
from pathlib import Path

from syntalex.formats.base import FORMATS
from syntalex.formats.source import Source
from syntalex.formats.tools.base import Mark, Marked, ToolFormat

# Of a span in pieces, the first is the target.
_SPAN = re.compile(r"(T\d+)\s+(\S+) (\d{1,9}) (\d{1,9})(;[^\t]*)?(?:\s(.*))?")
_ATTRIBUTE = re.compile(r"[AM]\d+\s+(\S+) (T\d+) (\S+)")
_REFERENCE = re.compile(r"N\d+\s+\S+ (T\d+) (\S+)")


@FORMATS.register("brat")
class Brat(ToolFormat):
    """A span's sense is its attribute ``Sense``, or else its normalisation, or else its type."""

    order = 7

    def recognises(self, source: Source) -> bool:
        suffix = source.path.suffix.lower()
        return suffix == ".ann" or (suffix == ".txt" and _beside(source, ".ann").is_file())

    def is_corpus(self, source: Source) -> bool:
        return source.path.suffix.lower() == ".ann"

    def companions(self, source: Source) -> list[Path]:
        return [_beside(source, ".txt" if self.is_corpus(source) else ".ann")]

    def documents(self, source: Source) -> Iterator[Marked]:
        labels, text = (Source.of(_beside(source, s), source.options) for s in (".ann", ".txt"))
        wanted = source.options.columns.get("sense", "sense").casefold()
        marks, attributes, references = {}, {}, {}
        for number, line in labels.filled_lines():
            if span := _SPAN.fullmatch(line := line.strip()):
                shown = "" if span[5] else span[6] or ""
                marks[span[1]] = Mark(int(span[3]), int(span[4]), [span[2]], shown)
            elif (attribute := _ATTRIBUTE.match(line)) and attribute[1].casefold() == wanted:
                attributes[attribute[2]] = attribute[3]
            elif reference := _REFERENCE.match(line):
                references[reference[1]] = reference[2]
            elif line[0] not in "AMNER#*":
                raise labels.error("expected a span such as: T1<tab>river 4 8<tab>bank", number)
        senses = references | attributes
        # Where those hold the senses, a type such as "Term" is none.
        own = [m._replace(senses=[senses.get(id_)]) if senses else m for id_, m in marks.items()]
        yield Marked(
            str(source.path.with_suffix("")), "".join(text.chunks(keep_line_ends=True)), own
        )


def _beside(source: Source, suffix: str) -> Path:
    return source.beside(source.path.stem + suffix)
