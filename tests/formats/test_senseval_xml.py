"""Senseval XML as it really comes, with its keys."""

import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import syntalex
from syntalex import SyntalexError


def instance(context, id_="bank.1", answers=("river",), extra=""):
    tags = "".join(f'<answer instance="{id_}" senseid="{sense}"/>\n' for sense in answers)
    return f'<instance id="{id_}"{extra}>\n{tags}<context>\n{context}\n</context>\n</instance>\n'


def corpus(*instances, head="", lang="english"):
    body = "".join(instances)
    return f'{head}<corpus lang="{lang}">\n<lexelt item="bank.n">\n{body}</lexelt>\n</corpus>\n'


@pytest.fixture
def read(tmp_path):
    def read(content, name="c.xml", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return syntalex.read(tmp_path / name, **options)

    return read


@pytest.mark.parametrize(
    ("context", "left", "right"),
    [
        ("a <head>bank</head>holiday", "a ", " holiday"),
        ("a<head> bank </head>.", "a ", " ."),
        ("&bquo;AT&T&equo; &amp; &frac12 ; <head>bank</head>", "“AT&T” & ½ ", ""),
        ("a <head>bank</head> or <head>bank</head>", "a ", " or bank"),
        ("<s>One.</s><@><s>A <head>bank</head></s>", "One.\n\nA ", ""),
        ("1 < 2 > 0 <head>bank</head>\x1a!", "1 < 2 > 0 ", " !"),
        ("<![CDATA[a <b> ]]><head>bank</head><!-- no -->", "a <b> ", ""),
        (
            "<previous>One</previous><target>a <head>bank</head></target>"
            "<following>Two</following>",
            "One\n\na ",
            "\n\nTwo",
        ),
    ],
)
def test_contexts(read, context, left, right):
    [found] = read(corpus(instance(context)))
    assert (found.left, found.target, found.right) == (left, "bank", right)


def test_bracket_tags_are_markup_in_the_bnc_only(read):
    context = "[p] A [hi]steep[/hi] <head>bank</head> [/p]"
    bnc, other = read(corpus(instance(context, extra=' docsrc="bnc_A_1"'), instance(context)))
    assert bnc.document.text.split() == ["A", "steep", "bank"]
    assert other.left.startswith("[p]")


@pytest.mark.parametrize(
    "context",
    [
        'the <p="DT"/> <head>bank <p="NN"/></head> isn\'t <p="VBZ"/>',
        '<wf pos="DT">the</wf> <head><wf pos="NN">bank</wf></head> <wf pos="VBZ">isn\'t</wf>',
    ],
)
def test_supplied_tags(read, context):
    [found] = read(corpus(instance(context)))
    assert (found.document.text, found.target) == ("the bank isn't", "bank")
    assert found.document.tags == ("DT", "NN", "VBZ")


def test_satellites(read):
    [found] = read(corpus(instance('<head sats="s">bank</head> it <sat id="s">up</sat>')))
    assert [found.document.text[start:end] for start, end in found.satellites] == ["up"]


@pytest.mark.parametrize(
    ("written", "senses"),
    [(["a", "U", "a"], ("a", "U")), (["2/4"], ("2", "4")), (["", " ", "??????"], ())],
)
def test_answers(read, written, senses):
    text = corpus(instance("<head>bank</head>", answers=written))
    assert read(text)[0].senses == read(text.replace("senseid=", "senseid ="))[0].senses == senses


@pytest.mark.parametrize(("lang", "code"), [("sp", "es"), ("basque", "eu"), ("", None)])
def test_language(read, lang, code):
    assert read(corpus(instance("<head>bank</head>"), lang=lang)).language == code


def test_coursework_has_no_root_and_may_repeat_an_id(read):
    found = read(instance("a <head>line</head>", "line-n.w7:1:") * 2, "train.wsd")
    assert [(i.word, i.id) for i in found] == [("line-n", "line-n.w7:1:")] * 2


def test_encodings(read):
    text = corpus(instance("café – <head>bank</head>"))
    declared = f'<?xml version="1.0" encoding="ISO-8859-1"?>{text}'
    wrong = f'<?xml version="1.0" encoding="UTF-8"?>{text}'.encode("cp1252")
    for content in (declared.encode("cp1252"), text.encode("utf-8-sig"), text.encode("utf-16")):
        assert read(content)[0].left == "café – "
    assert read(wrong, encoding="cp1252")[0].left == "café – "
    with pytest.raises(SyntalexError, match="--encoding"):
        read(wrong)


def test_dtds_and_their_entities_are_never_expanded_or_fetched(read, tmp_path):
    requests = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    (tmp_path / "private").write_text("private")
    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        head = (
            f'<!DOCTYPE corpus SYSTEM "{address}/a.dtd" [<!ENTITY own "expanded">'
            f'<!ENTITY file SYSTEM "{(tmp_path / "private").as_uri()}">'
            f'<!ENTITY web SYSTEM "{address}/b"><!ELEMENT context (#PCDATA)>]>'
        )
        [found] = read(corpus(instance("&own; &file; &web; <head>bank</head>"), head=head))
        server.shutdown()
    assert (found.left, requests) == ("&own; &file; &web; ", [])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (corpus(instance("no target")), "line 3.*'bank.1'.*no <head>"),
        (corpus(instance("<head> </head> a")), "<head> is empty"),
        (corpus(instance("<head>bank</head>", id_="")), "no id"),
        (corpus(instance("<head>bank</head>"))[:-50], "cut off"),
        (corpus(instance("<head>bank</head>")).partition("<context>")[0], "cut off"),
        (corpus(*[instance("<head>bank</head>")] * 2).replace("</context>", "", 1), "not closed"),
    ],
)
def test_damage_is_named(read, content, message):
    with pytest.raises(SyntalexError, match=message):
        read(content)


def test_a_file_that_is_cut_anywhere_inside_an_instance_is_refused(read):
    whole = corpus(*[instance("<head>bank</head>")] * 2)
    for end in range(
        whole.rindex("<instance") + 1, whole.rindex("</instance>") + len("</instance>")
    ):
        with pytest.raises(SyntalexError, match="cut off"):
            read(whole[:end])


def test_a_key_for_other_texts_with_the_same_ids_is_refused(read, tmp_path, caplog):
    labelled = corpus(*(instance("<head>bank</head>", f"bank.{n}") for n in (1, 2)))
    (key := tmp_path / "key").write_text("bank bank.1 money\n")
    with pytest.raises(SyntalexError, match="another file"):
        read(labelled, key=key)
    key.write_text("bank bank.1 money\nbank bank.2 river\n")
    assert read(labelled, key=key)[0].senses == ("money",)
    assert "replaces the senses of 1 instance" in caplog.text


UNLABELLED = corpus(*(instance("<head>bank</head>", f"bank.{n}", ()) for n in (1, 2)))


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("key", "bank bank.1 a\r\nbank bank.2 b\r\n"),
        ("key", "bank.n bank.2 b/4\n\nbank.n bank.1 a/2"),
        ("key", '<answer instance="bank.1" senseid="a"/>\n<answer instance="bank.2" senseid="b"/>'),
        ("key.tsv", "bank\tbank.1\ta\nbank\tbank.2\tb\n"),
        ("key.csv", "Gold\nID;Sense\nbank.1;a\nbank.2;b\n"),
        ("key.jsonl", '{"id": "bank.1", "sense": "a"}\n{"id": "bank.2", "sense": ["b"]}'),
    ],
)
def test_keys(read, tmp_path, name, key, caplog):
    (tmp_path / name).write_text(key)
    assert [i.senses for i in read(UNLABELLED, key=tmp_path / name)] == [("a",), ("b",)]
    assert "lacks" not in caplog.text


def test_a_key_that_matches_in_part_or_not_at_all_says_so(read, tmp_path, caplog):
    (key := tmp_path / "key").write_text("bank bank.1 a\nbank bank.7 b\n")
    assert [i.senses for i in read(UNLABELLED, key=key)] == [("a",), ()]
    assert re.search("lacks 1 instance of the data: 'bank.2'", caplog.text)
    assert re.search("the data lacks 1 instance of .*: 'bank.7'", caplog.text)
    key.write_text("bank bank.8 a\nbank bank.7 b\n")
    with pytest.raises(SyntalexError, match=r"matches no instance.*'bank\.8'.*'bank\.1'"):
        read(UNLABELLED, key=key)


SEMEVAL = "semeval2007-lexical-sample/english-lexical-sample.test"
REAL = [
    ("senseval2/**/eng-lex-sample.training.xml", None, 73, 8_611),
    ("senseval2/**/eng-lex-samp.evaluation.xml", "senseval2/key", 73, 4_328),
    ("senseval3/EnglishLS.train", None, 57, 7_860),
    (f"{SEMEVAL}.xml", f"{SEMEVAL}.key", 100, 4_851),
    ("senseval2-spanish/training.xml", None, 39, 4_480),
    ("senseval2-spanish/test.xml", "senseval2-spanish/key", 39, 2_225),
    ("line-coursework/line-train.xml", None, 1, 374),
    ("line-coursework/line-test.xml", "line-coursework/line-answers.txt", 1, 126),
]


@pytest.mark.parametrize(("name", "key", "words", "instances"), REAL)
def test_real_corpora_keep_every_instance_and_word(corpora, name, key, words, instances):
    [path] = corpora.glob(name)
    found = syntalex.read(path, key=key and corpora / key)
    assert (len(found.words), len(found), len(found.labelled())) == (words, instances, instances)
    contexts = re.findall(r"<context>(.*?)</context>", path.read_text("latin-1"), re.DOTALL)
    for context, read_instance in list(zip(contexts, found, strict=True))[::5]:
        # Words that touch an entity may change; every other must stand alone, and in order.
        plain = re.sub(r"</?[a-z@][^<>]*>|\[/?[a-z0-9]+\]", " ", context)
        plain = re.sub(r"(?<!\S)\S*&\S*", " ", plain)
        kept = iter(re.findall("[A-Za-z]+", read_instance.document.text))
        assert all(word in kept for word in re.findall("[A-Za-z]+", plain)), read_instance.id


def test_syntalexs_own_tagged_sample(corpora):
    path = corpora / "senseval1" / "pos-sample" / "trainS1.pos"
    found = syntalex.read(path)
    assert len(found) == path.read_text("latin-1").count("<context>")
    assert all(i.document.tags and i.target.lower().startswith("accident") for i in found)


@pytest.mark.parametrize(
    ("word", "instances"), [("line", 4_146), ("hard", 4_333), ("serve", 4_378), ("interest", 2_368)]
)
def test_nltks_four_words(needs_nltk, word, instances):
    needs_nltk("senseval")
    found = syntalex.read(f"nltk:{word}")
    assert (len(found.words), len(found.labelled())) == (1, instances)
    assert all(len(i.document.tags) == len(i.document.tokens) for i in found)
