"""The labelling loop, without its page."""

import json

import pytest
from bank_texts import GLOSSARY, sense_of, sentences
from hypothesis import given, settings
from hypothesis import strategies as st

import syntalex
from syntalex.labelling.saving import write_senses
from syntalex.labelling.session import Session


def opened(texts, labels=None, **options):
    session = Session([list(texts)], labels, "fast", **(options or {"senses": GLOSSARY}))
    while session.work():
        pass
    return session


def answer(session, sense=None):
    """Label what is offered, rightly unless a sense is given."""
    offer = session.offer()
    word, own = offer.instance.word, sense or sense_of(offer.instance.document.text)
    if not sense:
        session.act(lambda ledger: ledger.define(word, own, None))
    return offer, session.label(word, [offer.key], own, offer.chosen)


def test_it_learns_from_each_label():
    session = opened(sentences(), words=["bank"])
    assert session.offer().probabilities == {}
    for _ in range(4):
        answer(session)
    for _ in range(10):
        offer, _ = answer(session)
        shares = offer.probabilities
        assert max(shares, key=shares.get) == sense_of(offer.instance.document.text)


def test_a_rare_sense_that_the_glossary_lacks_is_met_early():
    session = opened(sentences(river=200, money=200, tilt=8))
    assert "tilt" in [sense_of(answer(session)[0].instance.document.text) for _ in range(5)]


def test_a_sense_that_the_sample_misses_is_found_by_reading_on():
    session = opened(sentences(river=1500, money=1500, tilt=3))
    desk = session.desks["bank"]
    assert desk.swept >= session.pool.count("bank") > len(desk.sheet.keys)
    assert "tilt" in [sense_of(answer(session)[0].instance.document.text) for _ in range(25)]


def test_nothing_comes_back_nor_a_near_copy_even_after_a_restart(tmp_path):
    originals = list(sentences(river=6, money=6))
    texts = [*originals, *(f"RT @someone {text.upper()}" for text in originals)]
    seen = []
    while offer := (session := opened(texts, tmp_path / "l.jsonl")).offer():
        seen.append(offer.instance.document.text.removeprefix("RT @someone ").lower())
        if len(seen) % 2:
            session.act(lambda ledger, o=offer: ledger.skip(o.key, o.instance, "unsure"))
        else:
            answer(session)
    assert sorted(seen) == sorted(text.lower() for text in originals)
    assert session.is_exhausted()
    assert len(syntalex.read(tmp_path / "l.jsonl")) == 6
    with pytest.raises(syntalex.SyntalexError, match="no unlabelled occurrence"):
        syntalex.suggest(None, texts, exclude=tmp_path / "l.jsonl", system="fast")


def test_two_mentions_in_one_sentence_are_both_offered():
    session = opened(["She left the bank with a loan and sat on the bank of the stream."])
    assert {answer(session)[0].instance.start for _ in range(2)} == {13, 45}


def test_every_word_gets_its_turn():
    session = opened([*sentences(), *sentences("shore")], words=["bank", "shore"])
    assert {answer(session)[0].instance.word for _ in range(10)} == {"bank", "shore"}


def test_accuracy_comes_from_random_draws_alone():
    session = opened(sentences(river=100, money=100))
    desk, drawn = session.desks["bank"], 0
    for _ in range(40):
        offer = session.offer()
        drawn += offer.chosen == "random"
        # No model can foresee a label that goes against all the others.
        right = sense_of(offer.instance.document.text)
        wrong = "river" if right == "money" else "money"
        is_wrong = offer.chosen == "random" and drawn == 1
        session.label("bank", [offer.key], wrong if is_wrong else right, offer.chosen)
    desk.test(decided := session.decided("bank"))
    assert sorted(desk.results(decided)) == [False] + [True] * (drawn - 1)
    assert drawn == 6


def test_senses_are_edited_without_touching_the_glossary(tmp_path):
    (glossary := tmp_path / "g.csv").write_text(
        typed := "word,sense,definition,code\nbank,river,a shore,R\nbank,money,a lender,M\n"
    )
    session = opened(sentences(), tmp_path / "l.jsonl", senses=glossary)
    for _ in range(6):
        answer(session)
    session.act(lambda ledger: ledger.define("bank", "Shore", "the edge of a lake"))
    [key, *_] = (k for k, i in session.decided("bank").labels.items() if i.senses == ("river",))
    session.label("bank", [key], "Shore", "doubt", was="river")
    session.act(lambda ledger: ledger.rename("bank", "money", "firm"))
    session.act(lambda ledger: ledger.rename("bank", "Shore", "RIVER"))
    session.act(lambda ledger: ledger.define("bank", "firm", "=a lender of money"))

    again = opened(sentences(), tmp_path / "l.jsonl", senses=glossary)
    assert again.decided("bank").senses == {
        "river": {"definition": "a shore", "code": "R"},
        "firm": {"definition": "=a lender of money", "code": "M"},
    }
    assert syntalex.read(tmp_path / "l.jsonl").inventory == {"bank": ("firm", "river")}
    write_senses(again)
    senses = tmp_path / "l.jsonl.senses.csv"
    assert again.model().predict(["The [bank] offers a loan and credit to investors."]) == ["firm"]
    assert syntalex.read_senses(senses) == again.glossary()
    assert ",=a" not in senses.read_text() and glossary.read_text() == typed


def do(action, session, new_name):
    offer, (first, *_, last) = session.offer(), [*session.decided("bank").senses] * 2
    own = {offer.key: offer.instance}
    method, *arguments = {
        "label": ("label", "bank", own, last, "doubt"),
        "none": ("label", "bank", own, "none-of-these", "random"),
        "skip": ("skip", offer.key, offer.instance, "unsure"),
        "rename": ("rename", "bank", last, new_name),
        "merge": ("rename", "bank", last, first),
        "add": ("define", "bank", new_name, "a definition"),
    }[action]
    return session.act(lambda ledger: getattr(ledger, method)(*arguments))


ACTIONS = st.sampled_from(["label", "none", "skip", "rename", "merge", "add"])


@settings(max_examples=15)
@given(st.lists(ACTIONS, max_size=6))
def test_whatever_is_done_is_on_the_disk_and_can_be_undone(tmp_path_factory, actions):
    path, texts = tmp_path_factory.mktemp("undo") / "l.jsonl", sentences(river=5, money=5)
    session = opened(texts, path)
    before, steps = [], []
    for number, action in enumerate(actions):
        before.append(session.decided("bank"))
        steps.append(do(action, session, f"sense {number}"))
    ours, read = session.decided("bank"), opened(texts, path).decided("bank")
    assert (ours.labels, ours.senses, ours.chosen) == (read.labels, read.senses, read.chosen)
    assert ours.skips.keys() == read.skips.keys()
    for step, earlier in zip(steps[::-1], before[::-1], strict=True):
        session.undo("bank", step)
        assert session.decided("bank") == earlier


def test_two_processes_lose_nothing(tmp_path):
    one, other = (opened(sentences(), tmp_path / "l.jsonl") for _ in range(2))
    shared = other.offer()
    offer, step = answer(one, "river")
    assert offer.key == shared.key
    for sense in ("river", "money"):
        with pytest.raises(syntalex.SyntalexError, match="has labelled this 'river'"):
            other.label("bank", [shared.key], sense, "doubt")
    with pytest.raises(syntalex.SyntalexError, match="another window"):
        other.act(lambda ledger: ledger.skip(shared.key, shared.instance, "not this word"))
    for session in (other, one, other, other, one):
        answer(session)
    other.label("bank", [shared.key], "money", "doubt", was="river")
    one.undo("bank", step)
    labels = syntalex.read(tmp_path / "l.jsonl")
    assert len(labels) == 6 and labels[0].senses == ("money",)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_of_the_users_own_keeps_its_rows_and_columns(tmp_path, encoding):
    own = [
        {"Text": "A loan from the [bank].", "Sense": "money", "by": "Ann"},
        {"Text": "A loan from the [bank].", "Sense": "money", "by": "Bo"},
        {"Text": "The [bank] is unlabelled.", "Sense": None},
        {"Text": "A [crane] flew.", "Sense": "bird"},
    ]
    (path := tmp_path / "l.jsonl").write_text("\r\n\r\n".join(map(json.dumps, own)), encoding)
    session = opened(sentences(), path)
    answer(session)
    session.act(lambda ledger: ledger.rename("bank", "money", "firm"))
    rows = list(map(json.loads, path.read_text().splitlines()))
    assert rows[:-1] == [{**row, "Sense": "firm"} for row in own[:2]] + own[2:]
    assert sorted(session.model().words) == ["bank", "crane"]


def test_a_line_that_a_crash_cut_short_is_dropped(tmp_path):
    session = opened(sentences(), path := tmp_path / "l.jsonl")
    for _ in range(3):
        answer(session)
    whole = path.read_bytes()
    path.write_bytes(whole + whole[:50])
    assert len(opened(sentences(), path).decided("bank").labels) == 3
    assert path.read_bytes() == whole
    path.write_bytes(mistyped := whole[:-2] + b",}")
    with pytest.raises(syntalex.SyntalexError, match="line 3"):
        opened(sentences(), path)
    assert path.read_bytes() == mistyped


def test_none_of_these_teaches_unknown():
    texts = sentences(river=20, money=20, tilt=20)
    labels = [
        (t.replace("bank", "[bank]"), s.replace("tilt", "none-of-these")) for t, s in texts.items()
    ]
    model = syntalex.train(labels, "fast")
    asked = ["The pilot saw the aircraft [bank] left.", "The otters left the muddy [bank]."]
    answers = model.answer(model.instances(asked))
    assert answers.unknown[0] > 0.8 and answers.unknown[1] < 0.4
    for shares in answers.probabilities():
        assert shares.keys() == {"river", "money"} and sum(shares.values()) == pytest.approx(1)
    assert syntalex.train(labels[-5:], "fast").answer(model.instances(asked)).unknown.min() == 1
    text = " ".join(asked).replace("[", "").replace("]", "")
    assert {tag.sense for tag in syntalex.Tagger(model).tag(text)} <= {"river", "money"}


def test_wordnet_is_a_glossary_for_the_words_that_are_named(needs_nltk):
    needs_nltk("wordnet")
    session = opened(["We sat on the bank of the river."], senses="wordnet", words=["bank.n"])
    assert next(iter(session.decided("bank.n").senses)) == "bank%1:17:01::"
    assert len(session.offer().probabilities) == 10


def test_edits_and_skips_outlast_a_restart_with_other_options(tmp_path):
    texts, path = [*sentences(), "A crane flew."], tmp_path / "l.jsonl"
    crane = {"word": "crane", "sense": "bird", "definition": "a wading bird"}
    session = opened(texts, path, senses=[*GLOSSARY, crane])
    for old, new in (("river", "spare"), ("money", "river"), ("spare", "money")):
        session.act(lambda ledger, old=old, new=new: ledger.rename("bank", old, new))
    offer = session.offer(word="bank")
    session.act(lambda ledger: ledger.skip(offer.key, offer.instance, "unsure"))
    write_senses(session)
    swapped, written = session.decided("bank").senses, tmp_path / "l.jsonl.senses.csv"
    before = syntalex.read_senses(written)
    for options in ({"words": ["Bank"]}, {"senses": written, "words": ["bank"]}):
        again = opened(texts, path, **options)
        [decided] = map(again.decided, again.desks)
        assert (decided.senses, len(decided.skips)) == (swapped, 1)
    write_senses(again)
    assert syntalex.read_senses(written) == before and ("crane", "bird") in before
    tilt = {"word": "bank", "sense": "tilt", "definition": "to lean"}
    grown = opened(texts, path, senses=[*GLOSSARY, tilt]).decided("bank").senses
    assert grown == swapped | {"tilt": {"definition": "to lean"}}


def test_a_group_does_not_turn_the_picker_off():
    session = opened(sentences(river=100, money=100))
    pool = session.pool.words["bank"]
    rivers = [key for key, i in pool.items() if sense_of(i.document.text) == "river"]
    session.label("bank", rivers[:70], "river", "group")
    assert "random" not in [answer(session)[0].chosen for _ in range(5)]


def test_a_bad_file_that_is_met_late_does_not_hide_those_after_it(tmp_path, monkeypatch):
    monkeypatch.setattr("syntalex.labelling.session._SECONDS_OF_READING", -1)
    texts = {"a.txt": b"A bank.", "b.txt": b"The caf\xe9 by the bank.", "c.txt": b"A crane."}
    for name, content in texts.items():
        (tmp_path / name).write_bytes(content)
    session = Session([tmp_path / name for name in texts], None, "fast", words=["bank", "crane"])
    while session.work():
        pass
    assert session.pool.count("crane") == 1 and "b.txt" in str(*session.problems)
