"""What reports say in words: of systems, of a learning curve, and of senses."""

import json
import random

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.metrics import cohen_kappa_score

import syntalex

SIZE = 200
IDS = [str(number) for number in range(SIZE)]
KEY = syntalex.Key(IDS, ["w"] * SIZE, [("right",)] * SIZE)


def system(*spans, sure=0.9, unsure=0.4):
    """It puts `sure` on the right sense within the spans, and `unsure` elsewhere."""
    shares = [sure if any(n in range(*span) for span in spans) else unsure for n in range(SIZE)]
    rows = [{"right": share, "wrong": 1 - share} for share in shares]
    return syntalex.Answers.from_rows(KEY.ids, KEY.words, rows)


def test_the_summary_worked_by_hand():
    systems = {"twin": system((0, 118)), "best": system((0, 120)), "other": system((80, 180))}
    report = syntalex.compare(systems, KEY)
    assert report["summary"] == [
        "The best single system is best, at 60.0%. Its lead of 1.0 points over twin is not "
        "significant (p = 0.500).",
        "The most complementary pair is twin and other: one or the other is right on 90.0%, "
        "31.0 points above the better.",
        "The most redundant pair is twin and best, with an agreement of 0.98 (0 is chance, 1 is "
        "identical).",
        "The sum of all 3 gets 90.0%, 30.0 points above the best system, which is significant "
        "(p < 0.001).",
        "The Optimal Ensemble, where any one system is right, is 90.0%, which the sum already "
        "reaches.",
        "twin could go: without it the sum still gets 90.0%.",
        "A learned stack gets 90.0%, 30.0 points above best, which is significant (corrected p < "
        "0.001); with 2 of the systems it gets 90.0%.",
    ]
    text = report.render()
    assert text.index("The best single") < text.index("Accuracy")
    assert text.splitlines()[-1] == f"Signature: {report['signature']}"


@pytest.mark.parametrize(
    ("other", "said"),
    [
        (system((100, 200)), "No system could go. Even without b the other gets 60.0%, a loss"),
        (system((10, 122)), "b would be missed least: without it the other gets 60.0%, a loss"),
        (
            system((120, 150), sure=0.55, unsure=0),
            "60.0 points below the best system, which is sig",
        ),
        (system((120, 150), sure=0.55, unsure=0), "which leaves 75.0 points over the sum"),
        (system((120, 150), sure=0.55, unsure=0), "b could go: without it the other gets 60.0%"),
        (system((0, 20)), "The weaker is right only where the better is"),
        (system((0, 120)), "a and b tie as the best, at 60.0%. The two are largely redundant"),
    ],
)
def test_the_summary_of_a_pair(other, said):
    assert said in " ".join(syntalex.compare({"a": system((0, 120)), "b": other}, KEY).summary)


def test_agreement_is_kappa_and_gain_is_tested_against_the_better():
    report = syntalex.compare({"a": system((110, 126)), "b": system((0, 120))}, KEY)
    [pair], rows = report["pairs"], np.arange(SIZE)
    kappa = cohen_kappa_score((rows >= 110) & (rows < 126), rows < 120)
    assert (pair["agreement"], pair["gain"]) == pytest.approx((kappa, 6 / SIZE))
    assert pair["gain_test"]["p_value"] == pytest.approx(binomtest(6, 6).pvalue)
    assert report["group"]["gain_test"] == pair["gain_test"]
    [plot] = [s for s in report.sections if s.title == "What combining gains"]
    assert plot.rows == [("b + a", 0.05, 0.6, 0.63, 0.63)]
    assert not any("Baseline" in name for table in report.tables for name in table.columns)


def test_systems_that_are_always_right_agree():
    report = syntalex.compare({"a": system((0, SIZE)), "b": system((0, SIZE))}, KEY)
    assert report["pairs"][0]["agreement"] == 1


def test_the_agreement_map_puts_families_side_by_side():
    # By accuracy, and in the order given, the two families alternate.
    spans = {"a1": (0, 110), "b1": (92, 200), "a2": (0, 106), "b2": (96, 200), "a3": (0, 102)}
    report = syntalex.compare({name: system(span) for name, span in spans.items()}, KEY)
    [heat] = [table for table in report.tables if table.title == "Agreement"]
    assert "".join(name[0] for name in heat.columns[1:]) in ("aaabb", "bbaaa")
    assert list(map(sorted, report["group"]["families"])) == [["a1", "a2", "a3"], ["b1", "b2"]]


def test_caveats_name_their_systems_and_are_still_logged(caplog):
    extra = syntalex.Answers.from_rows(["0", "stray"], ["w", "w"], [{"right": 1}] * 2)
    report = syntalex.compare({"tidy": system(), "untidy": extra}, KEY)
    assert report["notes"] == caplog.messages and len(caplog.messages) == 1
    assert "1 answer of 'untidy'" in report.render() and "'stray'" in report.render()
    assert syntalex.compare({"tidy": system()}, KEY)["notes"] == []


def clued(count, clues):
    """Each example has one of some clues, which gives its sense away."""
    rng = random.Random(0)
    drawn = (rng.randrange(clues) for _ in range(count))
    return [(f"only{n} [bank] clue{clue}", "ab"[clue % 2]) for n, clue in enumerate(drawn)]


@pytest.mark.parametrize(
    ("count", "clues", "verdict", "step"),
    [
        (400, 160, "still rising", "suggest"),
        (400, 2, "flat", "audit"),
        (30, 2, "too few to tell", "as many again"),
    ],
)
def test_the_learning_curve_has_bands_a_verdict_and_a_next_step(count, clues, verdict, step):
    report = syntalex.evaluate(clued(count, clues), "nb:unigram,min_count=1", learning_curve=True)
    curve = report["learning_curve"]
    assert curve["verdict"] == verdict and step in curve["next_step"]
    [plot] = [section for section in report.sections if section.title == "Learning curve"]
    assert plot.note.lower().startswith(verdict) and verdict in report.summary[1]
    for name, points in plot.series.items():
        for (_, accuracy), (low, high, _) in zip(points, plot.bands[name], strict=True):
            assert low <= accuracy <= high and low < high


def definitions(golds, **options):
    ids = [str(number) for number in range(len(golds))]
    key = syntalex.Key(ids, ["art.n"] * len(ids), [(sense,) for sense in golds])
    answers = syntalex.Answers.from_rows(ids, key.words, [{golds[0]: 1}] * len(ids))
    report = syntalex.compare({"a": answers}, key, **options)
    [table] = [table for table in report.tables if table.title == "Senses"]
    return {row[1]: row[-1] for row in table.rows} if "Definition" in table.columns else {}


def test_a_table_of_senses_defines_them(caplog):
    rows = [
        {"word": "art", "sense": "Craft", "Gloss": "a skill"},
        {"word": "art", "sense": "work", "Gloss": ""},
    ]
    assert definitions(["craft", "work"], senses=syntalex.read_senses(rows))["craft"] == "a skill"
    assert definitions(["other"], senses=syntalex.read_senses(rows)) == {}
    assert "defines none" in caplog.text


def test_p_and_u_are_explained_only_where_they_are_sensevals():
    explained = definitions(["532736", "P", "U"])
    assert "proper name" in explained["P"] and "unassignable" in explained["U"]
    assert definitions(["K", "P", "U"]) == {}


def test_wordnet_keys_are_defined(needs_nltk):
    needs_nltk("wordnet")
    assert definitions(["art%1:04:00::", "art%1:99:00::"]) == {
        "art%1:04:00::": "the creation of beautiful or significant things",
        "art%1:99:00::": "",
    }


def test_a_report_does_not_fetch_wordnet(run, tmp_path):
    (tmp_path / "key").write_text("art 1 art%1:04:00::\nart 2 art%1:06:00::\n")
    bare = dict.fromkeys(["NLTK_DATA", "SYNTALEX_DOWNLOADS", "HOME"], str(tmp_path))
    done = run("score", "key", "key", "--confusion", cwd=tmp_path, env=bare)
    assert "syntalex download" in done.stdout and not done.stderr


def test_each_command_shows_the_definitions_of_senses(run, sample, tmp_path):
    (tmp_path / "senses.csv").write_text("sense,definition\nqueue,people who wait\n")
    senses, data = ("--senses", tmp_path / "senses.csv"), sample / "train.xml"
    model, key = tmp_path / "m.slx", sample / "test.key"
    run("train", data, "--preset", "fast", *senses, "-o", model)
    done = run("evaluate", data, "--preset", "fast", *senses, "--json")
    queue = json.loads(done.stdout)["by_word"]["line.n"]["senses"]["queue"]
    assert queue["definition"] == "people who wait"
    for arguments in (
        ["compare", key, "--key", key, *senses, "--full"],
        ["score", key, key, "--confusion", *senses],
        ["explain", model, "--word", "line"],
        ["explain", model, "--text", "We waited in [line]."],
    ):
        assert "people who wait" in run(*arguments).stdout


def test_a_sentence_says_that_its_p_is_corrected_and_calls_no_chance_pair_redundant():
    systems = {"a": system((0, 120)), "b": system((60, 160)), "c": system((150, 200), (0, 30))}
    said = " ".join(syntalex.compare(systems, KEY).summary)
    assert "over b is not significant (corrected p = " in said and "No pair is redundant" in said


def test_a_long_definition_is_folded_on_the_terminal():
    senses = {("w", "right"): {"definition": "a word " * 60 + "last"}}
    text = syntalex.compare({"a": system((0, 120))}, KEY, senses=senses).render("full")
    assert "last" in text and max(map(len, text.splitlines())) <= 120
