"""Finding a model's targets in text, and deciding which of its words a marked one belongs to."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from itertools import compress

from syntalex.annotation.annotator import PARSE, Annotator
from syntalex.annotation.context import Sentence
from syntalex.annotation.pipelines import irregular_forms, listed_lemmas
from syntalex.core.corpus import Corpus, Document, Instance, Span
from syntalex.core.errors import DataError, ResourceError, examples, log
from syntalex.core.parallel import batched_by_size
from syntalex.features.base import SentenceReader
from syntalex.formats.locating import find_mark
from syntalex.formats.marked import marked_instance
from syntalex.formats.table_format import typed_word, word_is_guessed
from syntalex.resources.pipelines import locate
from syntalex.systems.base import System
from syntalex.words.capitals import is_shouted
from syntalex.words.cues import is_cued
from syntalex.words.finding import Fit, Match, WordFinder, usable, word_tokens
from syntalex.words.inflection import stripped
from syntalex.words.inventory import Inventory
from syntalex.words.names import pos_of_tag, same_spelling
from syntalex.words.spelling import NormalText, normal_corpus, normalised, plain
from syntalex.words.tokens import PARAGRAPH_BREAK, sentence_starts
from syntalex.words.usage import context_of

# The sentences of context for a word whose examples do not say, and for such an abbreviation.
_NARROW, _WIDE = 3, 11
_TAGGED_REACH, _LONGEST_CUE = 3, 20
_CHARACTERS_AT_ONCE = 400_000


class TargetFinder:
    """Goes by spelling, and asks the pipeline only about words that have a part of speech."""

    def __init__(self, inventory: Inventory, system: System, annotator: Annotator) -> None:
        self._inventory, self._system, self._annotator = inventory, system, annotator

    @cached_property
    def _words(self) -> WordFinder:
        return self._inventory.finder(self._annotator.language, self._irregular)

    def _irregular(self) -> Mapping[str, Sequence[str]]:
        pipeline = self._annotator.pipeline
        return irregular_forms(pipeline) if pipeline and self._can_parse else {}

    @cached_property
    def _can_parse(self) -> bool:
        """Whether a pipeline is wanted, and at hand, to tell lemmas and parts of speech."""
        has_pos = any(self._inventory.word(name).pos for name in self._inventory.senses)
        if not (has_pos or self._system.has_open_vocabulary) or self._annotator.pipeline is None:
            return False
        try:
            locate(self._annotator.pipeline)
        except ResourceError as error:
            if self._annotator.uses_pipeline(self._system.needs):
                raise
            log.warning(f"Words will match whatever their part of speech: {error}")
            return False
        return True

    def prepare(self) -> None:
        """Fetch the pipeline if it will be needed, or say now that it is missing."""
        self._can_parse  # noqa: B018

    def knows(self, form: str) -> bool:
        return bool(self.words_of(form))

    def words_of(self, form: str) -> list[str]:
        """The words that a form may be, the likeliest first."""
        return [match.word.name for match in self._marked(form, (0, len(form)))]

    def _marked(self, text: str, span: Span) -> list[Match]:
        return self._words.marked(text, span, inflected=False) or self._words.marked(text, span)

    def renamed(self, corpus: Corpus) -> Corpus:
        """The corpus under the model's own names for its words."""
        known, own = self._inventory.senses, cache(self._inventory.names.own)
        # Reading may have joined two spellings that the model keeps apart.
        names = [
            typed
            if (typed := typed_word(i)) in known and same_spelling(typed, i.word)
            else own(i.word)
            for i in corpus
        ]
        if any(instance.word != name for instance, name in zip(corpus, names, strict=True)):
            corpus = Corpus(replace(i, word=name) for i, name in zip(corpus, names, strict=True))
        forms = self._inventory.forms
        # The reader's guess stands where this very target was seen as that word.
        guessed = [
            row
            for row, instance in enumerate(corpus)
            if word_is_guessed(instance) and instance.target not in forms.get(instance.word, ())
        ]
        named = dict(zip(guessed, self.by_target(corpus[guessed]), strict=True))
        return Corpus(named.get(row, i) for row, i in enumerate(corpus)) if named else corpus

    def by_target(self, instances: Sequence[Instance]) -> list[Instance]:
        """Marked instances, each under the model's word for its target if it has one."""
        any_word = self._system.has_open_vocabulary
        candidates = [self._marked(i.document.text, i.span) for i in instances]
        doubtful = [
            row for row, matches in enumerate(candidates) if any_word or self._is_doubtful(matches)
        ]
        words = [next((m.word.name for m in c if m.fit < Fit.POSSIBLE), None) for c in candidates]
        if doubtful and self._can_parse:
            parsed = self._parsed([instances[row] for row in doubtful])
            for row, sentence in zip(doubtful, parsed, strict=True):
                found = _wordnet_word(instances[row], sentence) if any_word else None
                matches = self._words.marked(instances[row].document.text, instances[row].span)
                words[row] = found or _confirmed(matches, sentence) or words[row]
        pairs = zip(instances, words, strict=True)
        return [replace(i, word=word or i.word or i.target) for i, word in pairs]

    def _is_doubtful(self, matches: Sequence[Match]) -> bool:
        """Whether a marked form leaves a choice, as between ``train.n`` and ``train.v``."""
        if not matches or not matches[0].word.pos:
            return False
        namesakes = self._inventory.names.matching(matches[0].word.lemma)
        return len(matches) > 1 or len(namesakes) > 1 or matches[0].fit is Fit.POSSIBLE

    def in_sentence(self, text: str, word: str | None) -> list[Instance]:
        """A sentence's marked target, or where none is marked, every word that the model knows."""
        marked = []
        if find_mark(text, self.knows) or find_mark(text):
            instance = marked_instance(text, "", word, self.knows)
            marked = [instance] if word else self.by_target([instance])
            # Brackets around a word that the model lacks are a mark too, unless they hold a remark.
            if " " not in instance.target or marked[0].word in self._inventory.senses:
                return marked
        wanted = word and self._inventory.names.own(word)
        found = [i for i in self.find([text])[0] if i.word and (not wanted or i.word == wanted)]
        if not found and not marked:
            raise DataError(
                f"found none of the model's words ({examples(self._inventory.senses, 8)}) in "
                f'{text!r:.80}; mark the target as "... [word] ..."'
            )
        return found or marked

    def find(self, texts: Sequence[str]) -> list[list[Instance]]:
        """The targets of each text, in order, none overlapping another.

        A form that stands as another part of speech is listed too, with an empty word.
        """
        normal = [NormalText(text) for text in texts]
        find = self._any_words if self._system.has_open_vocabulary else self._own_words
        found = find([text.text for text in normal])
        return [list(map(text.restored, f)) for text, f in zip(normal, found, strict=True)]

    def occurrences(self, texts: Iterable[str]) -> Iterator[Instance]:
        """The targets of any number of texts, as unlabelled instances."""
        for batch in batched_by_size(texts, len, _CHARACTERS_AT_ONCE):
            yield from (
                instance for found in self.find(batch) for instance in found if instance.word
            )

    def _any_words(self, texts: Sequence[str]) -> list[list[Instance]]:
        from syntalex.wordnet.database import load_wordnet
        from syntalex.wordnet.documents import tagged
        from syntalex.wordnet.finding import find_words

        documents = tagged(
            [Document(text, tokens=word_tokens(text)) for text in texts], self._annotator
        )
        return [list(find_words(document, load_wordnet())) for document in documents]

    def _own_words(self, texts: Sequence[str]) -> list[list[Instance]]:
        candidates = [self._candidates(text) for text in texts]
        doubtful = [pair for found in candidates for pair in found if self._needs_tag(*pair)]
        words = iter(self._confirmed_words(doubtful))
        targets: list[list[Instance]] = []
        for found in candidates:
            targets.append([])
            taken = 0
            for instance, matches in found:
                if self._needs_tag(instance, matches) and (word := next(words)) != instance.word:
                    instance = replace(instance, word=word)
                if instance.start >= taken and (instance.word or matches[0].fit < Fit.POSSIBLE):
                    targets[-1].append(instance)
                    taken = instance.end if instance.word else taken
        return targets

    def _needs_tag(self, instance: Instance, matches: Sequence[Match]) -> bool:
        if (pos := matches[0].word.pos) is None or not self._can_parse:
            return False
        if self._is_doubtful(matches):
            return True
        possible, start = self._parts_of_speech(form := instance.target), instance.start
        before = instance.document.text[max(start - _LONGEST_CUE, 0) : start]
        return possible != pos and not is_cued(before, form, pos, possible)

    @cached_property
    def _parts_of_speech(self) -> Callable[[str], str]:
        """The letters of those that a form in lower case can have, by the pipeline's lists."""
        pipeline = self._annotator.pipeline
        is_english = pipeline is not None and self._annotator.language == "en"
        listed = listed_lemmas(pipeline) if pipeline and is_english else {}

        def of(form: str) -> str:
            irregular = self._irregular().get(form, ())
            return "".join(
                pos
                for pos, lemmas in listed.items()
                if not lemmas.isdisjoint([form, *stripped(form, pos), *irregular])
            )

        return lru_cache(2**14)(of)

    def _confirmed_words(self, candidates: Sequence[tuple[Instance, list[Match]]]) -> list[str]:
        """Each one's word, or nothing. A few tokens' tags settle most, in far less time."""
        is_parsed = "parse" in self._system.needs or self._annotator.language != "en"
        deep = [is_parsed or self._is_doubtful(matches) for _, matches in candidates]
        shallow = [i for (i, _), is_deep in zip(candidates, deep, strict=True) if not is_deep]
        tagged = iter(self._analysed(shallow, frozenset({"tags"}), _TAGGED_REACH))
        parsed = iter(self._parsed([i for i, _ in compress(candidates, deep)]))
        return [
            _confirmed(matches, next(parsed if is_deep else tagged)) or ""
            for (_, matches), is_deep in zip(candidates, deep, strict=True)
        ]

    def _candidates(self, text: str) -> list[tuple[Instance, list[Match]]]:
        """Spans that may be targets, each under the word that its spelling alone gives."""
        found = [(span, fitting) for span, m in self._words.find(text) if (fitting := usable(m))]
        if not found:
            return []
        paragraphs = 0, *(match.end() for match in PARAGRAPH_BREAK.finditer(text))
        document = Document(text, sentences=tuple(sentence_starts(text)), paragraphs=paragraphs)
        words = [m[0].word.name if m[0].fit < Fit.POSSIBLE else "" for _, m in found]
        return [
            (Instance(document, *span, word, "", context=self._context(document, span, m)), m)
            for word, (span, m) in zip(words, found, strict=True)
        ]

    def _context(self, document: Document, target: Span, matches: Sequence[Match]) -> Span:
        """As much as the word's examples had."""
        word = matches[0].word.name
        if usage := self._inventory.usage.get(word):
            return context_of(document, target, usage.sentences, is_taught=True)
        is_wide = word in self._inventory.definitions and self._inventory.is_abbreviation(word)
        return context_of(document, target, _WIDE if is_wide else _NARROW, is_taught=False)

    def _parsed(self, instances: Sequence[Instance]) -> list[Sentence]:
        """The targets' sentences, cut as the features cut them so that the cache serves both."""
        reaches = (f.reach for f in self._system.feature_sets if isinstance(f, SentenceReader))
        return self._analysed(instances, PARSE, min(reaches, default=0))

    def _analysed(
        self, instances: Sequence[Instance], needs: frozenset[str], reach: int
    ) -> list[Sentence]:
        annotator = replace(self._annotator, tags="spacy")
        corpus = normal_corpus(Corpus(map(_unshouted, instances)))
        return annotator.sentences(corpus, needs, reach) if corpus else []


def _confirmed(matches: Sequence[Match], sentence: Sentence) -> str | None:
    """The first word that has the target's part of speech, and if need be its lemma."""
    tag = (sentence.pos or sentence.tags)[sentence.target]
    pos = "v" if tag in ("AUX", "MD") else pos_of_tag(tag)
    lemma = plain(" ".join(sentence.lemmas[sentence.start : sentence.end])).casefold()
    # Taggers often take an adjective for an adverb, as in "it got harder".
    for wanted in (pos, "a") if pos == "r" else (pos,):
        for word, fit in matches:
            is_form = fit < Fit.POSSIBLE or plain(word.lemma).casefold() == lemma
            if is_form and word.pos in (None, wanted):
                return word.name
    return None


def _unshouted(instance: Instance) -> Instance:
    """Taggers take a sentence in capitals for a string of names."""
    text = instance.document.text
    if not is_shouted(text, *instance.span) or len(lowered := text.lower()) != len(text):
        return instance
    return replace(instance, document=replace(instance.document, text=lowered))


def _wordnet_word(instance: Instance, sentence: Sentence) -> str | None:
    from syntalex.wordnet.database import load_wordnet

    wordnet = load_wordnet()
    number = wordnet.find_tagged(normalised(instance.target), sentence.tags[sentence.target])
    return wordnet.words[number] if number >= 0 else None
