import json
from dataclasses import replace

import pytest
from helpers import instance

import syntalex
from syntalex.core.errors import ConfigError, DataError

SHORE, LENDER, CASH = "bank%1:17:01::", "bank%1:14:00::", "cash%2:40:00::"
TRAINING = [
    f"The/DET canoe/NOUN reached/VERB the/DET muddy/ADJ bank/NOUN/{SHORE} ./.",
    f"Reeds/NOUN grow/VERB on/ADP the/DET river/NOUN/river%1:17:00:: bank/NOUN/{SHORE} ./.",
    f"The/DET bank/NOUN/{LENDER} refused/VERB her/PRON a/DET loan/NOUN/loan%1:21:00:: ./.",
    f"My/PRON bank/NOUN/{LENDER} will/VERB cash/VERB/{CASH} checks/NOUN ./.",
]
TEST = [
    f"A/DET heron/NOUN fished/VERB from/ADP the/DET river/NOUN bank/NOUN/{SHORE} ./.",
    "It/PRON caught/VERB a/DET bass/NOUN/bass%1:05:00:: and/CONJ a/DET trout/NOUN ./.",
]


def write_corpus(folder, name, sentences):
    lines, key = ['<corpus lang="en">', '<text id="d0">'], []
    for number, sentence in enumerate(sentences):
        lines.append(f'<sentence id="d0.s{number}">')
        for place, (form, pos, *sense) in enumerate(t.split("/") for t in sentence.split()):
            tag, id_ = ("instance", f"d0.s{number}.t{place}") if sense else ("wf", "")
            values = f'id="{id_}" ' * bool(sense) + f'lemma="{form.lower()}" pos="{pos}"'
            lines.append(f"<{tag} {values}>{form.replace('_', ' ')}</{tag}>")
            key += [f"{id_} {sense[0]}\n"] if sense else []
        lines.append("</sentence>")
    (folder / f"{name}.gold.key.txt").write_text("".join(key))
    (path := folder / f"{name}.data.xml").write_text("\n".join([*lines, "</text>", "</corpus>"]))
    return path


@pytest.fixture
def training(tmp_path, needs_nltk):
    needs_nltk("wordnet")
    return syntalex.read(write_corpus(tmp_path, "train", TRAINING))


@pytest.fixture
def test(tmp_path):
    return syntalex.read(write_corpus(tmp_path, "test", TEST))


def test_a_text_is_one_document_and_a_context_three_sentences(tmp_path, caplog):
    sentences = [*TRAINING, "Q&amp;A/NOUN take_place/VERB/take_place%2:30:00::"]
    write_corpus(tmp_path, "train", sentences)
    corpus = syntalex.read(tmp_path)
    assert not caplog.records
    assert len({id(instance.document) for instance in corpus}) == 1
    assert list(corpus.words) == ["bank.n", "river.n", "loan.n", "cash.v", "take_place.v"]
    first, middle, last = corpus[0], corpus[3], corpus[-1]
    assert (first.id, first.senses, first.pos) == ("d0.s0.t5", (SHORE,), "NOUN")
    assert first.right == " . Reeds grow on the river bank ."
    assert middle.left == "Reeds grow on the river bank . The "
    assert middle.right.endswith("cash checks .")
    assert (last.left, last.target) == ("My bank will cash checks . Q&A ", "take place")
    assert len(last.document.sentences) == 5


def test_without_its_key_the_data_is_unlabelled(tmp_path):
    path = write_corpus(tmp_path, "train", TRAINING)
    key = (tmp_path / "train.gold.key.txt").rename(tmp_path / "answers")
    assert not syntalex.read(path).labelled()
    assert syntalex.read(path, key=key)[0].senses == (SHORE,)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda text: text[: text.rindex("</sentence>")], "cut off"),
        (lambda text: text[: text.rindex("<sentence")], "cut off"),
        (lambda text: text.replace("canoe</wf>", "canoe"), "line 6.*closed"),
        (lambda text: text.replace('id="d0.s0.t5" ', ""), "line 9.*needs id"),
    ],
)
def test_broken_xml_is_refused(tmp_path, change, problem):
    path = write_corpus(tmp_path, "train", TRAINING)
    path.write_text(change(path.read_text()))
    with pytest.raises(DataError, match=problem):
        syntalex.read(path)


def test_the_public_test_sets_are_read_whole(corpora):
    assert len(syntalex.read(corpora / "raganato" / "ALL").labelled()) == 7253
    assert len(syntalex.read(corpora / "raganato" / "semeval2007").labelled()) == 455


def test_semcor_keeps_only_keys_that_wordnet_has(needs_nltk, caplog):
    needs_nltk("semcor", "wordnet")
    caplog.set_level("INFO")
    corpus = syntalex.read("nltk:semcor")
    assert (len(corpus), len(corpus.words)) == (226_036, 22_436)
    assert "8,100 labels" in caplog.text
    assert len({id(instance.document) for instance in corpus}) == 352
    assert len({instance.id for instance in corpus}) == len(corpus)
    assert any(len(instance.senses) > 1 for instance in corpus)
    assert (corpus[0].word, corpus[0].pos) == ("group.n", "PROPN")
    assert corpus[0].lemma != "group"


@pytest.mark.parametrize(
    ("backoff", "source", "sense"),
    [
        ("auto", "first-sense", "bass%1:07:01::"),
        ("first-sense", "first-sense", "bass%1:07:01::"),
        ("none", "", None),
    ],
)
def test_an_unseen_word_gets_the_back_off(training, test, tmp_path, backoff, source, sense):
    syntalex.train(training, "fast", backoff=backoff).save(tmp_path / "m.slx")
    answers = syntalex.load(tmp_path / "m.slx").answer(test)
    assert answers.best() == [SHORE, sense]
    assert list(answers.sources) == ["model", source]


def test_the_ensemble_reads_the_context(training, test):
    from syntalex.wordnet.database import load_wordnet

    answers = syntalex.train(training, "fast", backoff="ensemble").answer(test)
    assert list(answers.sources) == ["model", "ensemble"]
    assert "fish" in load_wordnet().details(answers.best()[1])["gloss"]


@pytest.mark.parametrize("sense", ["shore", "bank%1:17:99::"])
def test_another_inventory_never_gets_wordnet_keys(training, test, sense):
    other = [replace(training[0], senses=(sense,)), *training[1:]]
    assert syntalex.train(other, "fast").answer(test).best()[1] is None
    for system, backoff in (("fast", "first-sense"), ("fast", "ensemble"), ("wordnet", "auto")):
        with pytest.raises(ConfigError, match="another inventory"):
            syntalex.train(other, system, backoff=backoff)


def test_standard_keeps_senses_without_examples_in_play(training, test):
    row = syntalex.train(training, "standard").answer(test).probabilities()[0]
    assert (next(iter(row)), len(row)) == (SHORE, 10)
    assert sum(row.values()) == pytest.approx(1)


def test_a_lexical_sample_backs_off_only_when_asked(training, test):
    sample = [replace(instance, context=None) for instance in training]
    assert syntalex.train(sample, "fast").answer(test).best()[1] is None
    assert syntalex.train(sample, "fast", backoff="first-sense").answer(test).answered.all()


def test_prototypes_offer_senses_and_words_that_training_lacked(training, test, tmp_path):
    syntalex.train(training, "contextual").save(tmp_path / "m.slx")
    model = syntalex.load(tmp_path / "m.slx")
    answers = model.answer(test)
    assert answers.best()[0] == SHORE
    assert list(answers.sources) == ["model", "gloss"]
    assert [len(row) for row in answers.probabilities()] == [10, 8]
    assert model.answer(test[1:]).probabilities() == [pytest.approx(answers.probabilities()[1])]
    for backoff, source in (("none", ""), ("first-sense", "first-sense")):
        sources = syntalex.train(training, "contextual", backoff=backoff).answer(test).sources
        assert list(sources) == ["model", source]


def test_tag_labels_any_text_with_synset_and_gloss(training, tmp_path, run):
    text = "The vice president has given up, of course. She saw two children on the river bank."
    text += "\n\nZorblat!"
    (tmp_path / "text.txt").write_text(text)
    run("train", tmp_path / "train.data.xml", "-o", tmp_path / "m.slx")
    lines = run("tag", tmp_path / "m.slx", tmp_path / "text.txt").stdout.splitlines()
    tags = {tag["text"]: tag for tag in map(json.loads, lines)}
    assert {text: tag["word"] for text, tag in tags.items()} == {
        "vice president": "vice_president.n",
        "given up": "give_up.v",
        "of course": "of_course.r",
        "saw": "see.v",
        "children": "child.n",
        "river": "river.n",
        "bank": "bank.n",
    }
    assert all(text[tag["start"] : tag["end"]] == tag["text"] for tag in tags.values())
    assert (tags["bank"]["synset"], tags["bank"]["source"]) == ("bank.n.01", "model")
    assert (tags["children"]["synset"], tags["children"]["source"]) == ("child.n.01", "first-sense")
    assert tags["children"]["gloss"].startswith("a young person")


def test_the_spacy_component_gives_the_gloss(training, tmp_path):
    import spacy

    syntalex.train(training, "fast").save(tmp_path / "m.slx")
    nlp = spacy.blank("en")
    nlp.add_pipe("syntalex", config={"model": str(tmp_path / "m.slx")})
    owl = nlp("An owl flew over.")[1]
    assert (owl._.sense, owl._.sense_details["synset"]) == ("owl%1:05:00::", "owl.n.01")
    assert "bird of prey" in owl._.sense_details["gloss"]


def test_the_tables_agree_with_nltks_reader(needs_nltk):
    needs_nltk("wordnet")
    from nltk.corpus import wordnet as theirs

    from syntalex.wordnet.database import load_wordnet

    ours = load_wordnet()
    for key in ours.keys[::2001]:
        synset, details = theirs.lemma_from_key(key).synset(), ours.details(key)
        assert theirs.synset(details["synset"]).offset() == synset.offset()
        assert details["gloss"].startswith(synset.definition()[:10])


def test_a_marked_target_is_the_word_that_tag_finds(needs_nltk):
    needs_nltk("wordnet")
    model = syntalex.train([], "wordnet")
    for text in ("That is a [better] idea.", "We saw two [species] there."):
        [marked] = model.instances([text])
        tags = syntalex.Tagger(model).tag(marked.document.text)
        assert [tag.word for tag in tags if tag.start == marked.start] == [marked.word]


def test_all_words_answers_have_no_column_of_words(run, corpora, tmp_path):
    data = corpora / "raganato" / "semeval2007"
    run("train", data, "--system", "majority", "--backoff", "none", "-o", tmp_path / "m")
    lines = [line.split() for line in run("predict", tmp_path / "m", data).stdout.splitlines()]
    gold = (data / "semeval2007.gold.key.txt").read_text().splitlines()
    assert [(line[0], len(line)) for line in lines] == [(line.split()[0], 2) for line in gold]


def test_a_preset_says_which_it_chose(corpora, needs_nltk, caplog):
    needs_nltk("wordnet")
    corpus = syntalex.read(corpora / "raganato" / "semeval2007")[:40]
    model = syntalex.train(corpus, "standard")
    assert "`standard` is `all-words-standard`" in caplog.text
    assert model.system == syntalex.train(corpus, "all-words-standard").system


def test_each_label_of_a_rare_sense_raises_it(training):
    phone = "cell%1:06:04::"

    def share(labels):
        own = [replace(instance("She rang me on her [cell].", phone, "cell.n"), context=(0, 23))]
        model = syntalex.train([*training, *own * labels], "all-words-contextual")
        return model.probabilities(["What is your [cell] number?"], "cell.n")[0][phone]

    assert share(0) < share(1) < share(10)


def test_glosses_takes_an_encoder_with_no_learned_weights(training, test):
    features = ["contextual,encoder=all-MiniLM-L6-v2"]
    model = syntalex.train(training, {"kind": "glosses", "features": features})
    assert model.answer(test).best()[0] == SHORE
    with pytest.raises(ConfigError, match="glosses"):
        syntalex.train(training, {"kind": "prototypes", "features": features})
