import json
import random
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import syntalex
from syntalex.annotation.annotator import Annotator
from syntalex.core.corpus import Document, Instance
from syntalex.core.errors import ConfigError, DataError
from syntalex.papers.rank_senses import rank_senses
from syntalex.resources.downloads import downloads_folder
from syntalex.resources.wordnet_files import FILE_NAMES, WordNetFiles
from syntalex.wordnet import database
from syntalex.wordnet.database import WordNet, load_wordnet
from syntalex.wordnet.documents import tagged
from syntalex.wordnet.ensemble import combined
from syntalex.wordnet.finding import find_words
from syntalex.wordnet.methods.base import METHODS
from syntalex.wordnet.methods.overlap import shared_runs
from syntalex.wordnet.predominance import Predominance
from syntalex.wordnet.tables import build_tables
from syntalex.wordnet.targets import Targets
from syntalex.wordnet.thesaurus import build_thesaurus, read_thesaurus, save_thesaurus
from syntalex.words.finding import word_tokens
from syntalex.words.names import word_of_key

RIVER = (
    "We pulled the canoe out of the river and climbed the steep, muddy bank beside the water. "
    "Reeds covered the riverbank and the hillside above it."
)
MONEY = (
    "The bank approved the loan and raised the interest on mortgages. A credit union or another "
    "financial institution would lend money too. She cashed a check at the bank."
)
SHORE, RIDGE, LENDER = "bank%1:17:01::", "bank%1:17:00::", "bank%1:14:00::"
THESAURUS = {"bank.n": {"lender.n": 0.3, "institution.n": 0.2}, "check.n": {"draft.n": 0.2}}
NAMES = ["overlap", "chains", "ssi", "similarity", "pagerank", "gloss"]


@pytest.fixture(scope="module")
def wordnet(needs_nltk):
    needs_nltk("wordnet")
    return load_wordnet()


@pytest.fixture(scope="module")
def words(wordnet):
    documents = tagged([Document(RIVER), Document(MONEY)], Annotator())
    return [instance for document in documents for instance in find_words(document, wordnet)]


@pytest.fixture(scope="module")
def shuffled(wordnet, tmp_path_factory):
    """WordNet with other offsets, sense numbers, counts, keys and orders of synonyms."""
    folder, files, chance = tmp_path_factory.mktemp("wordnet"), WordNetFiles(), random.Random(1)

    def moved(offset):
        return f"{int(offset) * 7919 % 99999989:08d}"

    def write(name, lines):
        chance.shuffle(lines)
        (folder / name).write_text("  WordNet 3.0\n" + "\n".join(lines))

    for name in FILE_NAMES.values():
        lines = []
        for line in files.lines(f"data.{name}"):
            head, gloss = line.split("|", 1)
            fields = [moved(f) if len(f) == 8 and f.isdigit() else f for f in head.split()]
            synonyms = slice(4, 4 + 2 * int(fields[3], 16), 2)
            fields[synonyms] = fields[synonyms][::-1]
            lines.append(f"{' '.join(fields)} |{gloss}")
        write(f"data.{name}", lines)
        (folder / f"{name}.exc").write_text("\n".join(files.lines(f"{name}.exc")))
    by_word, lines = {}, []
    for key, offset, *_ in map(str.split, files.lines("index.sense")):
        by_word.setdefault(word_of_key(key), []).append((key, offset))
    for senses in by_word.values():
        keys = [key for key, _ in reversed(senses)]
        chance.shuffle(senses)
        for number, (key, (_, offset)) in enumerate(zip(keys, senses, strict=True), 1):
            lines.append(f"{key} {moved(offset)} {number} {chance.randrange(99)}")
    write("index.sense", lines)
    return WordNet(build_tables(WordNetFiles(folder)))


def by_gloss(choices, scores):
    answers, wordnet = choices.answers(scores), choices.wordnet
    rows = [{wordnet.details(k)["gloss"]: p for k, p in r.items()} for r in answers.probabilities()]
    return rows, [wordnet.details(key or "").get("gloss") for key in answers.best()]


def test_shuffling_the_sense_order_changes_no_score_and_no_choice(wordnet, shuffled, words):
    assert (wordnet.frequency_order() != shuffled.frequency_order()).sum() > 40_000
    results = []
    for copy in (wordnet, shuffled):
        targets = Targets(words, copy, Annotator(), THESAURUS)
        evidence = Predominance(copy, {name: METHODS.create(name) for name in NAMES})
        scores = evidence.add(targets)
        ensembles = [({name: scores[name]}, "sum") for name in NAMES]
        ensembles += [(scores, combiner) for combiner in ("sum", "vote", "rank")]
        rankings = [evidence.ranking(list(members), how) for members, how in ensembles]
        rankings.append(evidence.arbitrated(NAMES, [targets]))
        results.append(
            [by_gloss(targets, combined(targets, *ensemble, 0)) for ensemble in ensembles]
            + [by_gloss(evidence.words(), ranking) for ranking in rankings]
        )
    for (rows, picks), (other_rows, other_picks) in zip(*results, strict=True):
        assert picks == other_picks
        assert rows == [pytest.approx(row, abs=1e-12) for row in other_rows]


def knowledge(*methods, **settings):
    return {"kind": "knowledge", "methods": list(methods), **settings}


@pytest.mark.parametrize("method", ["overlap", "chains", "pagerank", "gloss"])
def test_a_method_tells_land_from_lender(words, method):
    banks = [instance for instance in words if instance.word == "bank.n"]
    answers = syntalex.train(banks, knowledge(method)).answer(banks)
    assert answers.best()[0] in (SHORE, RIDGE)
    assert answers.best()[1] == LENDER
    assert set(answers.sources) == {method}


def nouns(*sentences, paragraphs=None):
    """A document of tagged nouns, and an instance for the first."""
    tokens = [token for sentence in sentences for token in sentence.split()]
    starts = np.cumsum([0, *(len(sentence) + 1 for sentence in sentences)])[:-1].tolist()
    document = Document.from_tokens(
        tokens,
        tags=("NN",) * len(tokens),
        sentences=tuple(starts),
        paragraphs=tuple(starts[number] for number in paragraphs or [0]),
    )
    return Instance(document, 0, len(tokens[0]), f"{tokens[0]}.n", "1")


def raw_scores(wordnet, method, instance):
    targets = Targets([instance], wordnet, Annotator(), THESAURUS)
    scores = METHODS.create(method).scores(targets)
    return {wordnet.keys[s]: score for s, score in zip(targets.senses, scores, strict=True)}


@pytest.mark.parametrize(
    ("gap", "paragraphs", "child", "sibling"),
    [(1, [0], 1, 1), (3, [0], 0.5, 0.3), (4, [0], 0.3, 0.2), (4, [0, 2], 0.3, 0)],
)
def test_chain_edges_weaken_with_distance(wordnet, gap, paragraphs, child, sibling):
    for other, weight in (("riverbank", child), ("hillside", sibling)):
        instance = nouns("bank", *["xyzzy"] * (gap - 1), other, paragraphs=paragraphs)
        assert raw_scores(wordnet, "chains", instance)[SHORE] == pytest.approx(weight)


def test_ssi_scores_the_mean_reciprocal_length(wordnet):
    scores = raw_scores(wordnet, "ssi", nouns("bank riverbank hillside"))
    assert scores[SHORE] == pytest.approx((1 / 1 + 1 / 2) / 2)
    assert max(scores, key=scores.get) == SHORE


def test_each_neighbour_shares_out_its_similarity(wordnet):
    scores = raw_scores(wordnet, "similarity", nouns("bank"))
    assert sum(scores.values()) == pytest.approx(0.3 + 0.2)
    assert max(scores, key=scores.get) == LENDER


@given(st.permutations(range(7)), st.permutations(range(9)))
def test_a_run_of_n_words_scores_n_squared(one, other):
    joined = set(pairwise(other))
    runs = [1]
    for pair in pairwise(one):
        runs[-1:] = [runs[-1] + 1] if pair in joined else [runs[-1], 1]
    sequences = [(np.zeros(len(terms), int), np.array(terms), 1) for terms in (one, other)]
    left, right, weights = shared_runs(*sequences)
    assert ((left * right) @ weights).sum() == sum(length**2 for length in runs)


def test_an_answer_depends_on_its_document_alone(words):
    phrase = replace(words[0], word="line.n")
    model = syntalex.train(words, "wordnet-contextual")
    together = model.answer([phrase, *words]).probabilities()
    for row in (0, 1, 7, len(words)):
        [alone] = model.answer([[phrase, *words][row]]).probabilities()
        assert alone == pytest.approx(together[row], abs=1e-6)


def test_ties_follow_the_seed_and_not_the_keys(wordnet):
    lone = [nouns("bank")]
    picks = {
        syntalex.train(lone, knowledge("ssi"), seed=s).answer(lone).best()[0] for s in range(9)
    }
    assert len(picks) > 3


def test_an_arbiter_chooses_only_among_the_members_choices(words):
    members = [knowledge("overlap"), knowledge("chains")]
    system = {"kind": "arbiter", "system": knowledge("ssi"), "members": members}
    first, second, judged, chosen = (
        syntalex.train(words, each).answer(words).probabilities()
        for each in (*members, knowledge("ssi"), system)
    )
    proposals = [{next(iter(a)), next(iter(b))} for a, b in zip(first, second, strict=True)]
    assert any(len(proposed) == 2 for proposed in proposals)
    for proposed, judgement, row in zip(proposals, judged, chosen, strict=True):
        assert set(row) == proposed
        assert judgement[next(iter(row))] == pytest.approx(max(map(judgement.get, proposed)))


def test_a_model_keeps_its_thesaurus(wordnet, tmp_path):
    save_thesaurus(THESAURUS, tmp_path / "t.tsv")
    system = knowledge("similarity", thesaurus=str(tmp_path / "t.tsv"))
    syntalex.train([nouns("bank")], system).save(tmp_path / "m.slx")
    (tmp_path / "t.tsv").unlink()
    assert syntalex.load(tmp_path / "m.slx").predict(["By the [bank]."]) == [LENDER]
    with pytest.raises(ConfigError, match="needs a thesaurus"):
        syntalex.train([nouns("bank")], knowledge("similarity"))


def test_a_word_that_wordnet_lacks_is_left_unanswered(words):
    model = syntalex.train(words, "wordnet-contextual")
    assert model.predict(["The [zorblat] broke."]) == [None]


FARM = """The farmer fed the hungry goat. The farmer fed the hungry sheep. A boy milked the goat.
A boy milked the sheep. The clerk signed the long letter. The clerk signed the long report.
A girl typed the letter. A girl typed the report."""


@pytest.mark.slow
def test_words_that_share_dependencies_are_neighbours(tmp_path):
    thesaurus = build_thesaurus([Document(FARM)], Annotator(), min_count=2)
    assert thesaurus["goat.n"] == {"sheep.n": 1.0}
    assert list(thesaurus["letter.n"]) == ["report.n"]
    assert build_thesaurus([Document(FARM)] * 3, Annotator(), min_count=2) == thesaurus
    save_thesaurus(thesaurus, tmp_path / "t.tsv")
    assert read_thesaurus(tmp_path / "t.tsv") == thesaurus


def test_a_thesaurus_may_be_gzipped_but_needs_parts_of_speech(tmp_path):
    save_thesaurus(THESAURUS, tmp_path / "t.tsv.gz")
    assert read_thesaurus(tmp_path / "t.tsv.gz") == THESAURUS
    (tmp_path / "t.tsv").write_text("goat\tsheep\t1\n")
    with pytest.raises(DataError, match="parts of speech"):
        read_thesaurus(tmp_path / "t.tsv")


@pytest.mark.slow
def test_a_short_text_or_a_wrong_file_is_no_thesaurus(tmp_path):
    with pytest.raises(DataError, match="too short"):
        build_thesaurus([Document(RIVER)], Annotator())
    (tmp_path / "t.tsv").write_text("goat.n\tsheep.n\t1\ngoat.n\tcow.n\tnan\n")
    with pytest.raises(DataError, match="line 2"):
        read_thesaurus(tmp_path / "t.tsv")


@pytest.mark.parametrize("combiner", ["sum", "vote", "rank", "arbiter"])
def test_the_predominant_sense_follows_the_corpus(wordnet, combiner):
    for text, sense in ((RIVER, SHORE), (MONEY, LENDER)):
        methods = ["overlap", "chains", "pagerank"]
        [entry] = rank_senses([text], words=["bank"], methods=methods, combiner=combiner)["words"]
        assert (entry["word"], entry["senses"][0]["sense"]) == ("bank.n", sense)
        assert sum(sense["score"] for sense in entry["senses"]) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("combiner", ["sum", "arbiter"])
def test_a_ranking_is_the_same_whichever_words_are_asked_for(wordnet, combiner):
    settings = {"methods": ["overlap", "chains"], "combiner": combiner}
    for entry in rank_senses([RIVER, MONEY], **settings)["words"][:12]:
        assert rank_senses([RIVER, MONEY], words=[entry["word"]], **settings)["words"] == [entry]


def test_ranking_takes_paths_and_single_names(wordnet, tmp_path):
    (tmp_path / "money.txt").write_text(MONEY)
    save_thesaurus(THESAURUS, tmp_path / "t.tsv")
    expected = rank_senses([MONEY], words=["bank"], methods=["similarity"], thesaurus=THESAURUS)
    report = rank_senses(
        tmp_path / "money.txt", words="bank", methods="similarity", thesaurus=tmp_path / "t.tsv"
    )
    assert report["words"] == expected["words"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Of course she sat.", ["of_course.r", "sit.v"]),
        ("The goats feed on it.", ["goat.n", "feed.v"]),
        ("Two species sell their pants.", ["species.n", "sell.v", "pants.n"]),
    ],
)
def test_the_words_found_in_a_text(wordnet, text, expected):
    [document] = tagged([Document(text)], Annotator())
    assert [instance.word for instance in find_words(document, wordnet)] == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("They gutted it and readied the ads.", ["gut.v", "ready.v", "ad.n"]),
        ("A _pipe_ holds 5mg.", ["pipe.n", "hold.v", "mg.n"]),
        ("The ba-\nnk shut.", ["bank.n", "shut.v"]),
        ("THE DOGS BARKED", ["dog.n", "bark.v"]),
        ("Write to bank@example.org about R&D.", ["write.v"]),
    ],
)
def test_any_form_is_found_and_none_inside_an_address(wordnet, text, words):
    [document] = tagged([syntalex.Document(text, tokens=word_tokens(text))], Annotator())
    assert [found.word for found in find_words(document, wordnet)] == words


@pytest.mark.parametrize("damage", ["cut", "header", "no folder"])
def test_a_damaged_or_unwritable_index_is_built_again(wordnet, tmp_path, monkeypatch, damage):
    [kept] = downloads_folder().glob(database._TABLES_FILE)
    content, folder = bytearray(kept.read_bytes()), tmp_path / "downloads"
    content[content.rfind(b"PK\x01\x02") + 10] = 99
    if damage == "no folder":
        folder.touch()
    else:
        folder.mkdir()
        (folder / kept.name).write_bytes(content[:5000] if damage == "cut" else content)
    # Indexing takes ten seconds, and the shuffled copy tests it.
    monkeypatch.setattr("syntalex.wordnet.database.build_tables", lambda _: dict(np.load(kept)))
    monkeypatch.setenv("SYNTALEX_DOWNLOADS", str(folder))
    assert load_wordnet().details(SHORE) == wordnet.details(SHORE)
    assert folder.is_file() or set(dict(np.load(folder / kept.name))) == set(np.load(kept))


def test_a_ranking_without_evidence_says_so(wordnet):
    report = rank_senses(["The bank."], methods=["overlap"])
    assert not report["words"][0]["evidence"]
    assert "no evidence" in report.render()
    with pytest.raises(DataError, match="no word"):
        rank_senses(["", "Zorblat."], methods=["overlap"])


def test_the_commands_build_a_thesaurus_and_rank_with_it(wordnet, run, tmp_path):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "farm.txt").write_text(FARM)
    (tmp_path / "texts" / "money.txt").write_text(MONEY)
    run("thesaurus", tmp_path / "texts", "-o", tmp_path / "t.tsv", "--min-count", 2)
    options = "--thesaurus", tmp_path / "t.tsv", "--method", "similarity", "--method", "overlap"
    lines = run("rank-senses", tmp_path / "texts", *options).stdout.splitlines()
    assert any(line.startswith("bank.n") and LENDER in line for line in lines)


def test_the_reproduction_on_part_of_semcor(wordnet, needs_nltk, run, tmp_path):
    needs_nltk("semcor")
    save_thesaurus(THESAURUS, tmp_path / "t.tsv")
    options = "--documents", 3, "--thesaurus", tmp_path / "t.tsv", "--json"
    report = json.loads(run("reproduce", "unsupervised-ensembles", *options).stdout)
    methods = {name: figures["acc_ps"] for name, figures in report["methods"].items()}
    assert methods["upper_bound"] == 1 > methods["oracle"] > methods["overlap"]
    for name in ("chains", "overlap", "ssi", "pagerank", "gloss"):
        assert methods[name] > methods["random"]
    assert set(report["combiners"]) == {"vote", "sum", "rank", "arbiter"}
    assert all(p["both_right"] <= min(methods[p["a"]], methods[p["b"]]) for p in report["pairs"])
