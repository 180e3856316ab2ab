"""Finding WordNet's words and phrases in running text."""

import re
from collections.abc import Iterator

from syntalex.core.corpus import Document, Instance, Span
from syntalex.wordnet.database import WordNet
from syntalex.wordnet.documents import sentence_tokens
from syntalex.words.finding import Edges
from syntalex.words.names import pos_of_tag

_MOST_TOKENS_IN_PHRASE = 4
_LINE_BREAK = re.compile(r"-\r?\n\s*")
_CONTRACTIONS = {"'s": "be", "'re": "be", "'m": "be", "'ve": "have", "'d": "have", "n't": "not"}
_AUXILIARIES = {
    *_CONTRACTIONS,
    *("be", "am", "is", "are", "was", "were", "been", "being"),
    *("have", "has", "had", "having", "do", "does", "did"),
}
# In a set phrase such as "of course", the tagger calls these adverbs.
_PREPOSITIONS = {"of", "at", "in", "by", "for"}
# WordNet has "on it" and "in that", for "thereon" and "therein".
_PRONOUNS = {"it", "this", "that", "which"}


def find_words(document: Document, wordnet: WordNet) -> Iterator[Instance]:
    """An instance for each of `word_spans` that is no piece of an address or the like."""
    edges = Edges(document.text)
    for word, span, context in word_spans(document, wordnet):
        if edges.stands_alone(span):
            yield Instance(document, *span, wordnet.words[word], str(span[0]), context=context)


def word_spans(document: Document, wordnet: WordNet) -> Iterator[tuple[int, Span, Span]]:
    """Each noun, verb, adjective and adverb of a tagged document that WordNet has, with its span
    and that of its sentence and the two beside it. The longest phrase wins, and auxiliaries are
    passed over.
    """
    sentences = sentence_tokens(document)
    tags = iter(document.tags or ())
    for number, spans in enumerate(sentences):
        context = sentences[max(number - 1, 0)][0][0], sentences[number : number + 2][-1][-1][1]
        sentence = _Sentence(document.text, spans, [next(tags) for _ in spans], wordnet)
        first = 0
        while first < len(spans):
            word, end = sentence.word_at(first)
            if word >= 0:
                yield word, (spans[first][0], spans[end - 1][1]), context
            first = end


class _Sentence:
    def __init__(self, text: str, spans: list[Span], tags: list[str], wordnet: WordNet) -> None:
        self._forms = [
            _LINE_BREAK.sub("", text[start:end]).lower().replace("’", "'") for start, end in spans
        ]
        self._tags, self._wordnet = tags, wordnet
        self._pos = [pos_of_tag(tag) for tag in tags]

    def word_at(self, first: int) -> tuple[int, int]:
        """The word that starts at a token, or -1, and the token after it."""
        if self._is_auxiliary(first):
            return -1, first + 1
        for end in range(min(first + _MOST_TOKENS_IN_PHRASE, len(self._forms)), first + 1, -1):
            if (word := self._phrase(first, end)) >= 0:
                return word, end
        form, pos = self._forms[first], self._pos[first]
        if pos is None or not any(map(str.isalpha, form)):
            return -1, first + 1
        return self._look_up(_CONTRACTIONS.get(form, form), pos, self._tags[first]), first + 1

    def _look_up(self, form: str, pos: str, tag: str) -> int:
        """Where WordNet lacks the form under the tagger's part of speech, the tagger is wrong."""
        trusted = form in self._wordnet.function_words or tag.startswith("NNP")
        for guess in dict.fromkeys([pos, *(() if trusted else "anvr")]):
            if (word := self._wordnet.find_word(form, guess, tag)) >= 0:
                return word
        return -1

    def _phrase(self, first: int, end: int) -> int:
        forms, tags = self._forms[first:end], self._tags[first:end]
        joined = "_".join(forms).replace("_-_", "-")
        find, opening, closing = self._wordnet.find_word, self._pos[first], self._pos[end - 1]
        if closing and "-" in forms and (word := self._look_up(joined, closing, tags[-1])) >= 0:
            return word
        # "go to" and "have it" are in WordNet, but in text they are seldom one word.
        if opening == "v" and (tags[-1] in ("RP", "PRT") or closing == "n"):
            verb = find(forms[0], "v", tags[0])
            rest = joined[len(forms[0]) :]
            if verb >= 0 and (word := find(self._wordnet.words[verb][:-2] + rest, "v")) >= 0:
                return word
        if tags[0] in ("IN", "ADP") or (opening == "r" and forms[0] in _PREPOSITIONS):
            # "in time" is an adverb, but not in "in time of war" or "in time zones".
            goes_on = self._forms[end : end + 1] == ["of"] or self._pos[end : end + 1] == ["n"]
            if goes_on or forms[-1] in _PRONOUNS:
                return -1
            return self._wordnet.word_numbers.get(f"{joined}.r", -1)
        modifies = opening in ("n", "a") or tags[0] in ("VBG", "VBN")
        return find(joined, "n", tags[-1]) if closing == "n" and modifies else -1

    def _is_auxiliary(self, token: int) -> bool:
        if self._pos[token] != "v" or self._forms[token] not in _AUXILIARIES:
            return False
        following = (
            self._pos[later]
            for later in range(token + 1, len(self._forms))
            if self._pos[later] != "r" and self._tags[later] != "PRP"
        )
        return next(following, None) == "v"
