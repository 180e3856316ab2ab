import pytest
from helpers import instance
from hypothesis import given
from hypothesis import strategies as st

from syntalex.words.passages import passages
from syntalex.words.tokens import sentence_span, tokeniser


@pytest.mark.parametrize(
    ("language", "text", "tokens"),
    [
        (
            "en",
            "Mr. Lee's dog can't—won't—pay $1,200.50.",
            "Mr. Lee 's dog ca n't — wo n't — pay $ 1,200.50 .",
        ),
        ("en", "it 's a U.S. on-line ``bank''", "it 's a U.S. on - line `` bank ''"),
        ("fr", "l'avocat d'été", "l' avocat d' été"),
        ("hi", "हिन्दी भाषा", "हिन्दी भाषा"),
        ("zh", "我在银行ATM", "我 在 银 行 ATM"),
    ],
)
def test_tokens(language, text, tokens):
    assert tokeniser(language).split(text) == tokens.split()


@given(st.text(st.sampled_from("an't’s.,1 \n-Mr银é\u0301")) | st.text())
def test_tokenising_loses_nothing(text):
    splitter = tokeniser("en")
    assert "".join(splitter.split(text)) == "".join(text.split())
    assert [text[start:end] for start, end in splitter.spans(text)] == splitter.split(text)


def test_a_sentence_does_not_end_at_an_abbreviation():
    example = instance("It rained. Dr. J. Smith of the U.S. Navy drew a [line]. Then he left.")
    start, end = sentence_span(example)
    assert example.document.text[start:end].strip() == "Dr. J. Smith of the U.S. Navy drew a line."


@given(
    st.lists(st.sampled_from(["A line. " * 700, "x" * 6000, "\n\n", "\r\n", " "]), max_size=12),
    st.integers(500, 30_000),
)
def test_passages_do_not_depend_on_how_the_text_arrives(pieces, size):
    text = "".join(pieces)
    whole = list(passages([text]))
    assert list(passages(text[n : n + size] for n in range(0, len(text), size))) == whole
    assert "".join(passage for _, passage in whole) == text
    assert all(text.startswith(passage, offset) for offset, passage in whole)


def test_the_tokeniser_remembers_no_whole_context():
    splitter = tokeniser("zh")
    splitter.split("我在银行办理贷款" * 20)
    assert all(len(chunk) < 100 for chunk in splitter)
