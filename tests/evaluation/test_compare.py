import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest, permutation_test

import syntalex
from syntalex.scoring.significance import accuracy_interval, contrasts, holm

KEY = "art.n 1 a\nart.n 2 a\nart.n 3 b\nrun.v 4 x\nrun.v 5 y\n"
FILES = {
    "one": "art.n 1 a/0.9 b/0.1\nart.n 2 b/0.6 a/0.4\nart.n 3 a/0.8 b/0.2\nrun.v 4 x\nrun.v 5 x\n",
    "two": "art.n 3 b/0.6 a/0.4\nart.n 2 a/0.9 b/0.1\nart.n 1 a\nrun.v 5 x\n",
    "three": "art.n 1 b\nart.n 2 b\nart.n 3 b\nrun.v 4 y\nrun.v 5 y\n",
}
ENSEMBLES = ("baseline_ensemble", "summed_ensemble", "optimal_ensemble")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "key").write_text(KEY)
    (tmp_path / "systems").mkdir()
    for name, text in FILES.items():
        (tmp_path / "systems" / name).write_text(text)
    return tmp_path


def compare(folder, *names, **options):
    paths = [folder / "systems" / name for name in names]
    return syntalex.compare(paths, folder / "key", **options)


def ensembles(figures):
    return pytest.approx([figures[name] for name in ENSEMBLES])


def test_a_pair_worked_by_hand(folder):
    report = compare(folder, "one", "two")
    [pair] = report["pairs"]
    assert (pair["a"], pair["b"], pair["method"]) == ("one", "two", "sum")
    assert (pair["accuracy_a"], pair["accuracy_b"]) == (0.4, 0.6)
    assert ensembles(pair) == [0.2, 0.6, 0.8]
    assert ensembles(report["by_pos"]["noun"]["pairs"][0]) == [1 / 3, 2 / 3, 1]
    assert ensembles(report["by_word"]["run.v"]["pairs"][0]) == [0, 0.5, 0.5]
    two = report["systems"]["two"]
    assert (two["word_accuracy"], two["answered"], two["score"]) == pytest.approx((0.5, 0.8, 0.5))
    assert two["calibration_error"] == pytest.approx((0.4 + 0.9) / 4)
    assert report["by_word"]["art.n"]["confusions"] == {"a": {"a": 2}, "b": {"a": 1}}
    assert report["by_word"]["art.n"]["senses"]["a"] == pytest.approx(
        {"instances": 2, "answers": 3, "precision": 2 / 3, "recall": 1, "f1": 0.8}
    )


def test_the_tables_give_each_pair_by_part_of_speech_and_by_word(folder):
    report = compare(folder, *FILES)
    tables = {table.title: table.rows for table in report.tables}
    for title, key in {"Pairs by part of speech": "by_pos", "Pairs by word": "by_word"}.items():
        keys = "a", "b", "accuracy_a", "accuracy_b", *ENSEMBLES, "agreement", "gain"
        assert sorted(tables[title]) == sorted(
            [name, *map(pair.get, keys)]
            for name, its in report[key].items()
            for pair in its["pairs"]
        )
    assert ["run.v", "one", "two", 0.5, 0, 0, 0.5, 0.5, 0, 0] in tables["Pairs by word"]


def test_many_systems_show_each_words_best_pairs(folder):
    report = compare(folder, *["one"] * 6, "three")
    [table] = [table for table in report.tables if table.title == "Pairs by word"]
    optimal = [row[table.columns.index("Optimal")] for row in table.rows if row[0] == "run.v"]
    assert optimal == [1] * 6 + [0.5] * 9 and "Of 21 pairs" in table.note


def test_a_group_worked_by_hand(folder):
    group = compare(folder, *FILES)["group"]
    assert ensembles(group) == [0, 0.6, 1]
    assert {name: its["alone"] for name, its in group["members"].items()} == pytest.approx(
        {"one": 0.2, "two": 0.2, "three": 0.2}
    )
    assert ensembles(group["members"]["three"]["without"]) == [0.2, 0.6, 0.8]


def test_files_without_weights_are_said_to_vote(folder):
    report = compare(folder, "three", "three")
    assert report["pairs"][0]["method"] == report["group"]["method"] == "vote"
    assert "Vote" in report.render() and "Sum" not in report.render()


def test_one_system_and_some_words(folder):
    report = compare(folder, "one", words=["run"])
    assert (report["pairs"], report["instances"]) == ([], 2)
    with pytest.raises(syntalex.SyntalexError, match="no word 'walk'"):
        compare(folder, "one", words=["walk"])


rows = st.dictionaries(st.sampled_from("abc"), st.sampled_from([0.1, 0.2, 0.3]), max_size=3)
systems = st.lists(rows, min_size=8, max_size=8)
golds = st.lists(st.sampled_from([("a",), ("b",), ("c", "a"), ("d",)]), min_size=8, max_size=8)


@settings(max_examples=30)
@given(st.lists(systems, min_size=2, max_size=4), golds)
def test_optimal_is_x_plus_y_less_baseline_and_the_sum_is_combines(tables, senses):
    ids, words = list("12345678"), ["art.n"] * 4 + ["run.v"] * 4
    key = syntalex.Key(ids, words, senses)
    members = {str(n): syntalex.Answers.from_rows(ids, words, t) for n, t in enumerate(tables)}
    report = syntalex.compare(members, key)
    # Eighths, and quarters of a word, are exact in floating point.
    for part in (report.data, *report["by_word"].values(), *report["by_pos"].values()):
        for pair in part["pairs"]:
            x, y = pair["accuracy_a"], pair["accuracy_b"]
            assert pair["optimal_ensemble"] == x + y - pair["baseline_ensemble"]
    for pair in report["pairs"]:
        summed = syntalex.combine([members[pair["a"]], members[pair["b"]]])
        assert pair["summed_ensemble"] == syntalex.score(summed, key).recall
        assert pair["gain"] == pair["gain_test"]["difference"]
    for name, figures in report["group"]["members"].items():
        others = syntalex.combine([own for other, own in members.items() if other != name])
        assert figures["without"]["summed_ensemble"] == syntalex.score(others, key).recall


def test_the_sum_of_many_is_the_sum_of_their_weights():
    tables, ids = np.random.default_rng(0).dirichlet([1, 1, 1], (41, 5)), list("12345")
    rows = [[dict(zip("abc", row, strict=True)) for row in table] for table in tables]
    summed = syntalex.combine([syntalex.Answers.from_rows(ids, ["w"] * 5, own) for own in rows])
    assert summed.matrix.toarray() == pytest.approx(tables.mean(axis=0))


def test_the_paired_test_is_mcnemars_for_wins_and_losses():
    [test] = contrasts([np.repeat([1.0, -1.0, 0.0], [30, 12, 158])])
    assert test.p_value == pytest.approx(binomtest(12, 42).pvalue)
    assert test.difference == 0.09
    assert test.interval == pytest.approx((0.028, 0.152), abs=0.01)


def test_fractional_differences_get_a_seeded_randomisation_test():
    gaps = np.array([1, 0.5, 0.5, -0.5, 1, 1, -1, 0.5, 0, 1, 0.25, 0.5])
    exact = permutation_test([gaps], np.mean, permutation_type="samples").pvalue
    assert contrasts([gaps], 3)[0].p_value == pytest.approx(exact, abs=0.01)
    assert contrasts([gaps], 3) == contrasts([gaps], 3) != contrasts([gaps], 4)


@pytest.mark.parametrize(("wins", "losses", "size"), [(400, 300, 4000), (70, 2, 500), (5, 90, 200)])
def test_many_wins_and_losses_get_the_bootstraps_interval_without_draws(wins, losses, size):
    counts = np.array([wins, losses, size - wins - losses])
    [test] = contrasts([np.repeat([1.0, -1.0, 0.0], counts)])
    drawn = np.random.default_rng(0).multinomial(size, counts / size, 200_000) @ [1, -1, 0] / size
    assert test.interval == pytest.approx(np.quantile(drawn, [0.025, 0.975]), abs=1.01 / size)
    assert test.p_value == pytest.approx(binomtest(wins, wins + losses).pvalue)


def test_holm_and_wilson_give_the_textbook_values():
    assert holm(np.array([0.01, 0.04, 0.03, 0.005])) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    wilson = binomtest(9, 10).proportion_ci(method="wilson")
    assert accuracy_interval(0.9, 10) == pytest.approx(tuple(wilson))


def test_the_command_takes_a_folder_and_names_a_file_that_fits_no_key(run, folder):
    done = run("compare", folder / "systems", "--key", folder / "key", "--json")
    assert len(json.loads(done.stdout)["pairs"]) == 3
    (folder / "systems" / "stray").write_text("art.n 77 a\nart.n 78 a\n")
    done = run("compare", folder / "systems", "--key", folder / "key", status=2)
    assert "stray: no answer matches the key" in done.stderr


@pytest.mark.parametrize(
    ("options", "senses"),
    [
        (["--method", "sum"], "abbxx"),
        (["--method", "vote"], "abbxx"),
        (["--method", "rank"], "abbxx"),
        (["--weights", "1,1,9"], "bbbyy"),
    ],
)
def test_combine_writes_one_answer_file(run, folder, options, senses):
    run("combine", *(folder / "systems" / name for name in FILES), *options, "-o", folder / "out")
    assert "".join(syntalex.read_answers(folder / "out").best()) == senses


def test_combine_never_replaces_an_input(run, folder):
    one = folder / "systems" / "one"
    assert "also an input" in run("combine", one, one, "-o", one, status=2).stderr
    assert one.read_text() == FILES["one"]


def test_all_senseval2_systems(corpora):
    folder = corpora / "senseval2"
    report = syntalex.compare(folder / "system-answers", syntalex.read_key(folder / "key"))
    assert len(report["pairs"]) == 666
    assert report["systems"]["jhu_english-JHU_final"]["accuracy"] == pytest.approx(0.642, abs=5e-4)
    sizes = {part: its["instances"] for part, its in report["by_pos"].items()}
    assert sizes == {"adjective": 768, "noun": 1754, "verb": 1806}
    assert min(pair["p_corrected"] for pair in report["pairs"]) < 1e-6
    kappas = {(pair["a"], pair["b"]): round(pair["agreement"], 2) for pair in report["pairs"]}
    assert kappas["baseline_random", "jhu_english-JHU_final"] == 0.04
    assert kappas["jhu_english-JHU", "jhu_english-JHU_ENGLISH"] == 0.80
    assert {"Haynes-IIT1", "Haynes-IIT2"} in map(set, report["group"]["families"])
    assert len(report.render().splitlines()) <= 55


def test_the_opening_says_what_a_stack_gets(corpora):
    folder = corpora / "senseval2"
    report = syntalex.compare(folder / "system-answers", folder / "key")
    stacked = report["stack"]
    assert stacked["accuracy"] > stacked["few"]["accuracy"] > stacked["best_single"] + 0.04
    assert f"A learned stack gets {stacked['accuracy']:.1%}" in report["summary"][-1]
