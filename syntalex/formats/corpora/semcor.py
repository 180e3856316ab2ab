"""SemCor (Miller et al. 1993), in Mihalcea's WordNet 3.0 edition that NLTK distributes."""

import re
from collections.abc import Container, Iterator
from typing import Any
from xml.etree import ElementTree

from syntalex.core.corpus import Instance
from syntalex.core.errors import counted, log
from syntalex.formats.base import NAMED_CORPORA, NamedCorpus
from syntalex.formats.running_text import RunningText, Target
from syntalex.formats.source import ReadOptions
from syntalex.resources.nltk_data import nltk_corpus
from syntalex.resources.wordnet_files import WordNetFiles
from syntalex.words.names import word_of_key, wordnet_spelling

#: The `pos` of a proper name, which SemCor labels with a sense of a word such as *person*.
PROPER_NAME = "PROPN"

_UNIVERSAL_TAGS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
_ADJECTIVE_MARKER = re.compile(r"\((?:a|p|ip)\)")


@NAMED_CORPORA.register("nltk:semcor")
class SemCor(NamedCorpus):
    def read(self, options: ReadOptions) -> Iterator[Instance]:
        import nltk

        root = nltk_corpus("semcor")
        keys, dropped = WordNetFiles().sense_keys(), 0
        for name in nltk.corpus.reader.find_corpus_fileids(root, r"brown./tagfiles/br-.*\.xml"):
            with root.join(name).open() as stream:
                context = ElementTree.parse(stream).getroot()[0]
            text = RunningText(options.language or "en", context.get("filename"))
            dropped += _read_context(context, keys, text)
            yield from text.instances()
        log.info(f"{self.name}: left out {counted(dropped, 'label')} that WordNet 3.0 lacks")


def _read_context(context: Any, keys: Container[str], text: RunningText) -> int:
    """Add a file's tokens to `text`, and count the labels that had to be dropped."""
    dropped, sentence, place = 0, "", 0
    for element in context.iter():
        if element.tag == "p":
            text.start_paragraph()
        elif element.tag == "s":
            text.start_sentence()
            sentence, place = f"{context.get('filename')}.s{element.get('snum')}", 0
        elif element.tag in ("wf", "punc"):
            values, target = element.attrib, None
            form = element.text.replace("_", " ").strip() or element.text
            is_name = "pn" in values
            lemma = wordnet_spelling(form if is_name else values.get("lemma", form))
            if "lexsn" in values:
                written = _ADJECTIVE_MARKER.sub("", values["lexsn"]).lower().split(";")
                joined = dict.fromkeys(f"{values['lemma'].lower()}%{lexsn}" for lexsn in written)
                if senses := tuple(key for key in joined if key in keys):
                    word = word_of_key(senses[0])
                    pos = PROPER_NAME if is_name else _UNIVERSAL_TAGS[word[-1]]
                    target = Target(word, f"{sentence}.t{place}", senses, pos)
                else:
                    dropped += 1
            text.add(form, values.get("pos", "."), lemma, target)
            place += 1
    return dropped
