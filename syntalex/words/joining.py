"""Joining the spellings of one word, or of one label, that people's files hold."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from syntalex.core.corpus import Instance
from syntalex.core.errors import log
from syntalex.core.parallel import batched_by_size
from syntalex.words.capitals import is_stressed
from syntalex.words.dictionary import language_of, listed_lemma
from syntalex.words.finding import PUNCTUATION, Fit, WordFinder, without_punctuation
from syntalex.words.language import DEFAULT_LANGUAGE
from syntalex.words.names import Word, same_spelling
from syntalex.words.spelling import plain, tidy

Labels = tuple[str, ...]

_CHARACTERS_AHEAD = 2**20
_LIST_BOTH = "To keep two apart that differ in letter case, list both in --senses."


def joined_words(
    instances: Iterable[Instance], listed: Collection[str] = (), at_once: bool = True
) -> Iterator[Instance]:
    """The instances with one name for each word. One that has no word gets it from its target.

    Args:
        instances: What the readers gave.
        listed: The words of a table of senses, which stay apart.
        at_once: Whether all of them choose the names. Otherwise names stay as they are typed, and
            the earlier targets give the missing ones.
    """
    words = _WordNames(listed if at_once else None)
    ahead = batched_by_size(instances, lambda i: 500 + len(i.document.text), _CHARACTERS_AHEAD)
    for batch in [list(instances)] if at_once else ahead:
        yield from words.named(batch)
    _note("words", {spelling: name for spelling, name in words.names.items() if spelling != name})


class _WordNames:
    def __init__(self, listed: Collection[str] | None) -> None:
        self._joins, self._listed = listed is not None, {tidy(word) for word in listed or ()}
        self.names: dict[str, str] = {}
        self._alike: dict[str, list[str]] = {}
        self._finder: WordFinder | None = None
        self._findable: set[str] = set()

    def named(self, batch: list[Instance]) -> list[Instance]:
        counts = Counter(instance.word for instance in batch)
        language = (batch[0].document.language if batch else None) or DEFAULT_LANGUAGE
        firsts = {instance.word: instance for instance in reversed(batch)}
        for word in _preferred({w: n for w, n in counts.items() if w}, self._listed):
            if word not in self.names:
                self.names[word] = self._name(firsts[word], language) if self._joins else word
        if "" in counts:
            # The shortest form comes first, and so gives the name.
            unnamed = [(row, i.target) for row, i in enumerate(batch) if not i.word]
            for row, _ in sorted(unnamed, key=lambda u: (len(u[1]), u[1].isupper(), u[1])):
                batch[row] = self._by_target(batch[row], language)
        if all(self.names.get(word, word) == word for word in counts):
            return batch
        return [replace(i, word=self.names.get(i.word, i.word)) for i in batch]

    def _name(self, instance: Instance, language: str) -> str:
        word, spelled = instance.word, tidy(instance.word)
        if f"{instance.target}.".casefold() == spelled.casefold():
            spelled = spelled.removesuffix(".")
        # In WordNet's corpora, "make-up.n" and "make_up.n" are two words. People mean one.
        alike = self._alike.setdefault((plain if instance.row else tidy)(spelled).casefold(), [])
        lemma = Word.named(spelled).lemma
        # A cell in capitals is no acronym where the text has the word in lower case.
        lemma = lemma.lower() if instance.target == lemma.lower() else lemma
        for name in sorted(alike, key=lambda name: tidy(name) != spelled):
            is_apart = tidy(name) != spelled and {spelled, tidy(name)} <= self._listed
            other = Word.named(tidy(name)).lemma
            if not is_apart and (tidy(name) == spelled or same_spelling(other, lemma, language)):
                return name
        alike.append(word)
        return word

    def _by_target(self, instance: Instance, language: str) -> Instance:
        """Put "Line", "LINE", "line." and "lines" with "line", when that is a target too."""
        finder = self._finder = self._finder or WordFinder(language, None)
        if len(self._findable) < len(self.names):
            for name in {self.names[word] for word in self.names.keys() - self._findable}:
                finder.add(Word.named(name), {})
            self._findable.update(self.names)
        text, (start, end), target = instance.document.text, instance.span, instance.target
        found = [match for match in finder.marked(text, (start, end)) if match.fit < Fit.POSSIBLE]
        name = found[0].word.name if found else tidy(target)
        if not found:
            name = (
                name.lower()
                if name.istitle() or name == name.capitalize() or is_stressed(name, language)
                else name
            )
            is_english = language_of(name, language) == "en"
            lemma = None if is_english else listed_lemma(name, language)
            finder.add(Word(name, name), {}, [lemma] if lemma else ())
        if name == name.strip(PUNCTUATION):
            start, end = without_punctuation(text, (start, end))
        return replace(instance, word=name, start=start, end=end)


def joined_terms(senses: Mapping[str, int]) -> dict[str, str]:
    """New names for a glossary's stray spellings, given each term's number of senses.

    A spelling with one sense, beside a like one, is a slip and no term of its own.
    """
    names, seen = {}, dict[str, str]()
    for term in _preferred(senses, ()):
        spelled = plain(term.removesuffix("."))
        first = seen.setdefault(spelled.casefold(), term)
        if first != term and senses[term] == 1 and same_spelling(plain(first), spelled):
            names[term] = first
    _note("terms", names, "To keep two apart, give each two senses or more.")
    return names


def have_lookalikes(*groups: Iterable[str]) -> bool:
    labels = {label for group in groups for label in group}
    return len(set(map(_lookalike, labels))) < len(labels)


def joined_labels(
    words: Sequence[str], labels: Sequence[Labels], listed: Mapping[str, Collection[str]]
) -> Sequence[Labels]:
    """Each row's labels, with one spelling for each sense of each word.

    Labels that differ in letter case stay apart where both are `listed` for the word (or for the
    word ""), or where they are its only senses.
    """
    if not have_lookalikes(*set(labels), *listed.values()):
        return labels
    counts: dict[str, Counter[str]] = {}
    for (word, row), count in Counter(zip(words, labels, strict=True)).items():
        counts.setdefault(word, Counter()).update(dict.fromkeys(row, count))
    anywhere = _by_spelling(listed.get("", ()))
    names = {
        w: _label_names(c, _by_spelling(listed.get(w, ())), anywhere) for w, c in counts.items()
    }
    _note("labels", {old: new for by in names.values() for old, new in by.items() if old != new})
    return [
        tuple(dict.fromkeys(names[word][label] for label in row))
        for word, row in zip(words, labels, strict=True)
    ]


def _lookalike(label: str) -> str:
    return tidy(label).casefold().removesuffix(".0")


def _by_spelling(labels: Iterable[str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for label in labels:
        groups.setdefault(_lookalike(label), []).append(label)
    return groups


def _label_names(counts: Mapping[str, int], *lists: Mapping[str, list[str]]) -> dict[str, str]:
    groups, names = _by_spelling(counts), {}
    for key, own in groups.items():
        listed = {label for by_spelling in lists for label in by_spelling.get(key, ())}
        group = _preferred({label: counts.get(label, 0) for label in (*own, *listed)}, listed)
        others = len(lists[0]) > (key in lists[0])
        is_all = len(groups) == 1 and not others and len(set(map(tidy, own))) > 1
        # 1 and 1.0 are two labels in one file. Between files, pandas has made the one the other.
        numbers = len({tidy(label).casefold() for label in own}) > 1
        apart = is_all or numbers or len(set(map(tidy, listed))) > 1
        for label in own:
            names[label] = next(o for o in group if not apart or tidy(o) == tidy(label))
    return names


def _preferred(counts: Mapping[str, int], listed: Collection[str]) -> list[str]:
    """Spellings from the fittest to be the name: listed, tidy, common, in lower case."""
    return sorted(counts, key=lambda s: (s not in listed, s != tidy(s), -counts[s], s.swapcase()))


def with_joined_labels(
    instances: Sequence[Instance], listed: Mapping[str, Collection[str]]
) -> Sequence[Instance]:
    labels = [instance.senses for instance in instances]
    joined = joined_labels([instance.word for instance in instances], labels, listed)
    if joined is labels:
        return instances
    pairs = zip(instances, joined, strict=True)
    return [i if i.senses == senses else replace(i, senses=senses) for i, senses in pairs]


def _note(what: str, renamed: Mapping[str, str], advice: str = _LIST_BOTH) -> None:
    if renamed:
        shown = [f"{_shown(old, new)} as {new!r:.60}" for old, new in islice(renamed.items(), 6)]
        more = f", and {len(renamed) - len(shown):,} more" if len(renamed) > len(shown) else ""
        log.warning(
            f"Joined the spellings of some {what}, reading {', '.join(shown)}{more}. {advice}"
        )


def _shown(old: str, new: str) -> str:
    """Escapes show what differs, where the two would look the same."""
    return (ascii if tidy(old) == tidy(new) else repr)(old)[:60]
