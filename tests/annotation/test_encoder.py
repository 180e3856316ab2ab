"""The encoder runtime, held against transformers' own vectors."""

import json
import pickle
import random
import shlex
import shutil
import subprocess
import sys
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import syntalex
from syntalex.annotation.encoder.encoding import load_encoder, pin_encoder
from syntalex.annotation.encoder.spec import EncoderSpec
from syntalex.core.corpus import Document, Instance
from syntalex.core.errors import ConfigError, ResourceError
from syntalex.resources.encoders import PINNED_ENCODERS, fetch_encoder_file

pytestmark = pytest.mark.slow

pytest.importorskip("onnxruntime", reason="needs the contextual extra")

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
TOKENIZERS = {
    "bert": MINILM,
    "roberta": "FacebookAI/roberta-base",
    "xlm-roberta": "FacebookAI/xlm-roberta-base",
    "distilbert": MINILM,
    "camembert": "FacebookAI/xlm-roberta-base",
}
MARKED = [
    "She moored the barge at the {bank} below the mill.",
    "{Bank} charges rose again.",
    "They would not lend, said the {bank}",
    "The {unbankable} scheme of the café's owner fell through.",
    "A well-known piece of op-{art}, sold at last.",
    "Él abrió 😀 una cuenta en el {banco central} ayer.",
]
WORDS = "the river bank lends money , slowly . unbankable naïve 中文 😀 e-mail 1,200 of a"


def instance(marked):
    start, end = marked.index("{"), marked.index("}") - 1
    return Instance(Document(marked.replace("{", "").replace("}", "")), start, end, "word", "id")


def running_text(words, seed=0):
    """An instance for each word of one text."""
    document = Document.from_tokens(random.Random(seed).choices(WORDS.split(), k=words))
    return [Instance(document, *span, "word", "id") for span in document.tokens]


def vectors(spec, instances, threads=None):
    encoder = load_encoder(spec, threads=threads)
    return encoder.encode(encoder.windows(instances))


def cosines(first, second):
    lengths = np.linalg.norm(first, axis=1) * np.linalg.norm(second, axis=1)
    return (first * second).sum(axis=1) / lengths


@cache
def tokenizer_at(path):
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def reference_states(model, pieces, layers):
    import torch

    with torch.no_grad():
        states = model(torch.tensor([pieces]), output_hidden_states=True).hidden_states
    return np.mean([states[layer][0].numpy() for layer in layers], axis=0)


def tokenise_whole(tokenizer, case):
    """The pieces of the whole text, and the positions of those that the target overlaps."""
    encoding = tokenizer.encode(" " + case.document.text)
    inside = [
        position
        for position, (start, end) in enumerate(encoding.offsets)
        if start - 1 < case.end and end - 1 > case.start
    ]
    return encoding.ids, inside


def reference(model, tokenizer, case, layers):
    pieces, inside = tokenise_whole(tokenizer, case)
    return reference_states(model, pieces, layers)[inside].mean(axis=0)


@pytest.fixture(scope="module", autouse=True)
def downloads(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SYNTALEX_DOWNLOADS", str(tmp_path_factory.mktemp("downloads")))
        yield


@pytest.fixture(scope="module")
def minilm():
    return pin_encoder(EncoderSpec(MINILM))


@pytest.fixture(scope="module")
def make_tiny(tmp_path_factory):
    """Save a small random model of a family, with that family's real tokeniser."""
    torch = pytest.importorskip("torch")
    transformers = pytest.importorskip("transformers")

    @cache
    def make(family):
        folder = tmp_path_factory.mktemp(family)
        source = fetch_encoder_file(TOKENIZERS[family], "main", "tokenizer.json", may_fetch=True)
        tokenizer = tokenizer_at(shutil.copy(source, folder))
        config = transformers.AutoConfig.for_model(
            family,
            vocab_size=tokenizer.get_vocab_size(),
            hidden_size=16,
            **{"hidden_dim" if family == "distilbert" else "intermediate_size": 32},
            num_attention_heads=2,
            num_hidden_layers=3,
            hidden_act="gelu_new" if family == "roberta" else "gelu",
        )
        torch.manual_seed(0)
        model = transformers.AutoModelForMaskedLM.from_config(config).eval()
        # Fresh biases are zero, which would hide a misplaced one.
        for parameter in model.parameters():
            parameter.data += 0.2 * torch.randn_like(parameter)
        model.save_pretrained(folder)
        return EncoderSpec(str(folder), precision="float32"), model.base_model, tokenizer

    return make


@pytest.fixture(params=TOKENIZERS)
def tiny(request, make_tiny):
    return make_tiny(request.param)


@pytest.fixture
def folder(make_tiny, tmp_path):
    return shutil.copytree(make_tiny("bert")[0].name, tmp_path / "encoder")


def test_each_family_gives_transformers_vectors(tiny):
    spec, model, tokenizer = tiny
    cases = list(map(instance, MARKED))
    expected = [reference(model, tokenizer, case, [1, 2, 3]) for case in cases]
    np.testing.assert_allclose(vectors(spec, cases), expected, atol=1e-4)


def test_roberta_is_rounded_to_int8_only_on_request(make_tiny):
    spec, cases = make_tiny("roberta")[0], list(map(instance, MARKED))
    exact = vectors(spec, cases)
    np.testing.assert_array_equal(vectors(replace(spec, precision="auto"), cases), exact)
    rounded = vectors(replace(spec, precision="int8"), cases)
    assert (rounded != exact).any()
    assert cosines(rounded, exact).min() > 0.99


def test_minilm_gives_transformers_vectors_and_int8_is_close(minilm):
    transformers = pytest.importorskip("transformers")
    source = fetch_encoder_file(MINILM, minilm.pin, "tokenizer.json", may_fetch=False)
    model = transformers.AutoModel.from_pretrained(source.parent).eval()
    cases = list(map(instance, MARKED))
    expected = np.array([reference(model, tokenizer_at(source), case, [4, 5]) for case in cases])
    spec = replace(minilm, layers=5, pooled=2)
    exact = vectors(replace(spec, precision="float32"), cases)
    np.testing.assert_allclose(exact, expected, atol=1e-4)
    assert cosines(vectors(replace(spec, precision="int8"), cases), expected).min() > 0.995


@pytest.mark.parametrize("cut", ["target", "text"])
def test_neighbours_follow_the_target_at_a_lower_weight(make_tiny, cut):
    spec, model, tokenizer = make_tiny("bert")
    for case in map(instance, MARKED):
        pieces, inside = tokenise_whole(tokenizer, case)
        states = reference_states(model, pieces, [1, 2, 3])
        expected = [states[inside].mean(0), states[inside[0] - 1] / 4, states[inside[-1] + 1] / 4]
        [vector] = vectors(replace(spec, neighbours=True, cut=cut), [case])
        np.testing.assert_allclose(vector, np.concatenate(expected), atol=1e-4)


def test_narrowing_hides_far_pieces_from_the_upper_layers(make_tiny):
    torch = pytest.importorskip("torch")
    spec, model, _ = make_tiny("bert")
    encoder = load_encoder(replace(spec, window=8, narrow=2, pooled=1))
    [window] = encoder.windows(running_text(41)[20:21])
    with torch.no_grad():
        states = model.embeddings(torch.tensor([window.pieces]))
        for layer, reach in zip(model.encoder.layer, (8, 4, 2), strict=True):
            mask = torch.full((1, 1, 1, len(window.pieces)), -1e9)
            mask[..., [0, -1, *range(window.start - reach, window.end + reach)]] = 0
            states = layer(states, attention_mask=mask)
    expected = states[0, window.start : window.end].mean(axis=0)
    np.testing.assert_allclose(encoder.encode([window])[0], expected, atol=1e-4)


def test_windows_are_slices_of_the_whole_texts_pieces(tiny):
    spec, _, tokenizer = tiny
    cases = running_text(150)
    for case, window in zip(cases, load_encoder(spec).windows(cases), strict=True):
        pieces, inside = tokenise_whole(tokenizer, case)
        first, last = max(inside[0] - spec.window, 1), inside[-1] + 1 + spec.window
        assert list(window.pieces) == [pieces[0], *pieces[:-1][first:last], pieces[-1]]
        assert list(window.pieces[window.start : window.end]) == [pieces[i] for i in inside]


def test_white_space_of_any_kind_is_one_space(tiny):
    cases = map(instance, ["by the {bank} now", "\n by\r\nthe\u00a0\t {bank}\n\nnow  "])
    plain, messy = load_encoder(tiny[0]).windows(cases)
    assert plain == messy


def test_markers_in_the_text_stay_text(tiny):
    text = "a [SEP] [CLS] [MASK] [PAD] <s> b</s>c <pad> <mask> {bank}"
    [window] = load_encoder(replace(tiny[0], window=60)).windows([instance(text)])
    markers = {
        piece for piece, token in tiny[2].get_added_tokens_decoder().items() if token.special
    }
    assert not markers & set(window.pieces[1:-1])


@pytest.mark.parametrize("cut", ["target", "text"])
def test_any_span_of_any_text_gets_a_vector(tiny, cut):
    encoder = load_encoder(replace(tiny[0], cut=cut, neighbours=True, narrow=4))
    chance = random.Random(1)
    cases = list(map(instance, ["{\u200b}", "a {\x00}", "x" * 5000 + "{y}" + "z" * 5000]))
    cases.append(instance("{" + "中文 long " * 3000 + "}"))
    while len(cases) < 80:
        text = "".join(chance.choices("ab 中😀\n\u200b\u0301-ﬃİ", k=chance.choice([3, 30, 900])))
        start = chance.randrange(len(text))
        end = chance.randint(start + 1, min(start + 9, len(text)))
        if text[start:end].strip():
            cases.append(Instance(Document(text), start, end, "word", "id"))
    windows = encoder.windows(cases)
    assert all(0 < start < end <= len(pieces) <= 512 for pieces, start, end in windows)
    assert np.isfinite(encoder.encode(windows)).all()


def test_a_target_inside_a_word_gets_the_pieces_that_it_overlaps(minilm):
    part, whole = load_encoder(minilm).windows(
        map(instance, ["the river{bank}s", "the {riverbanks}"])
    )
    assert part.pieces == whole.pieces
    assert whole.start <= part.start < part.end < whole.end


def test_a_window_stays_inside_the_instances_context(minilm):
    alone = instance("the {bank} lends")
    inside = replace(instance("Far off. the {bank} lends Later on."), context=(9, 23))
    assert len(set(load_encoder(minilm).windows([alone, inside]))) == 1


def test_targets_share_windows_that_the_text_alone_decides(minilm):
    encoder = load_encoder(replace(minilm, cut="text"))
    cases = running_text(600)
    windows = encoder.windows(cases)
    assert len({window.pieces for window in windows}) < 20
    assert windows[::37] == [encoder.windows([case])[0] for case in cases[::37]]
    for shared, own in zip(windows, load_encoder(minilm).windows(cases), strict=True):
        assert shared.pieces[shared.start : shared.end] == own.pieces[own.start : own.end]
        assert shared.start >= own.start
        assert len(shared.pieces) - shared.end >= len(own.pieces) - own.end


@pytest.mark.parametrize("settings", [{}, {"narrow": 4, "neighbours": True}, {"cut": "text"}])
def test_a_vector_does_not_depend_on_its_batch(minilm, settings):
    spec = replace(minilm, **settings)
    cases = running_text(120)
    alone = [vectors(spec, [case], threads=1)[0] for case in cases[::7]]
    np.testing.assert_allclose(vectors(spec, cases)[::7], alone, atol=1e-5)


def test_progress_counts_every_window_and_windows_can_be_sent(minilm):
    encoder, counts = load_encoder(minilm), []
    windows = encoder.windows(running_text(30) * 2)
    result = encoder.encode(pickle.loads(pickle.dumps(windows)), counts.append)
    assert (result.shape, result.dtype, sum(counts)) == ((60, encoder.dimension), np.float32, 60)
    np.testing.assert_array_equal(result[:30], result[30:])
    assert encoder.encode([]).shape == (0, encoder.dimension)


def test_whole_texts_lie_near_texts_of_like_meaning(minilm):
    encoder = load_encoder(minilm)
    texts = ["the land beside a stream", "the edge of a river", "a firm that lends money"]
    whole = [Instance(Document(text), 0, len(text), "", "") for text in texts]
    shore, *others = encoder.encode(encoder.windows(whole))
    near, far = cosines(np.array([shore, shore]), np.array(others))
    assert near > far


def test_a_converted_encoder_opens_without_the_hub_or_onnx(minilm):
    script = (
        "import sys; from syntalex.annotation.encoder.encoding import *\n"
        "assert 'numpy' not in sys.modules\n"
        f"load_encoder({minilm!r})\n"
        "assert not {'huggingface_hub', 'onnx', 'torch'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_pinning_gives_the_full_name_and_the_commit(minilm):
    assert pin_encoder(EncoderSpec("all-MiniLM-L6-v2")) == minilm
    assert pin_encoder(EncoderSpec(f"{MINILM}@{minilm.pin}")) == minilm
    assert minilm.pin == PINNED_ENCODERS[MINILM]
    assert load_encoder(minilm) is load_encoder(minilm)


@pytest.mark.parametrize(("name", "pin"), [("some/one", ""), ("some/one", "a"), (MINILM, "b")])
def test_naming_an_encoder_does_not_fetch_it(name, pin):
    with pytest.raises(ResourceError, match=f"syntalex download {name}"):
        load_encoder(EncoderSpec(name, pin=pin * 40), may_fetch=False)


def test_a_changed_or_missing_folder_is_refused(folder):
    spec = pin_encoder(EncoderSpec(str(folder)))
    with (folder / "config.json").open("a") as file:
        file.write("\n")
    with pytest.raises(ResourceError, match="not the one that the model was trained with"):
        load_encoder(spec)
    (folder / "model.safetensors").rename(folder / "pytorch_model.bin")
    with pytest.raises(ResourceError, match=r"has no model\.safetensors"):
        load_encoder(spec)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"model_type": "mpnet"}, "'mpnet', which is not supported"),
        ({"position_embedding_type": "relative_key"}, "not supported"),
        ({"vocab_size": 100}, "does not fit its weights"),
        ({"num_hidden_layers": 4}, "damaged or incomplete"),
    ],
)
def test_other_models_are_refused(folder, change, message):
    config = folder / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | change))
    with pytest.raises(ResourceError, match=message):
        pin_encoder(EncoderSpec(str(folder)))


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_truncated_file_is_refused(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:200])
    with pytest.raises(ResourceError, match="damaged or incomplete"):
        pin_encoder(EncoderSpec(str(folder)))


def test_half_precision_weights_load(make_tiny, folder):
    torch = pytest.importorskip("torch")
    from safetensors.torch import load_file, save_file

    weights = load_file(folder / "model.safetensors")
    halved = {name: value.to(torch.bfloat16) for name, value in weights.items()}
    save_file(halved, folder / "model.safetensors")
    spec, cases = make_tiny("bert")[0], list(map(instance, MARKED))
    rounded = vectors(replace(spec, name=str(folder)), cases)
    assert cosines(rounded, vectors(spec, cases)).min() > 0.999


@pytest.mark.parametrize("settings", [{"window": 0}, {"cut": "line"}, {"layers": 7}, {"name": ""}])
def test_bad_settings_are_refused(settings):
    with pytest.raises(ConfigError, match=next(iter(settings))):
        pin_encoder(EncoderSpec(**{"name": MINILM} | settings))


def test_without_the_extra_the_error_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(ResourceError, match=r'pip install "\.\[contextual\]"'):
        pin_encoder(EncoderSpec())


def test_distilbert_gives_transformers_vectors():
    transformers = pytest.importorskip("transformers")
    spec = pin_encoder(EncoderSpec("distilbert/distilbert-base-uncased", precision="float32"))
    source = fetch_encoder_file(spec.name, spec.pin, "tokenizer.json", may_fetch=False)
    model, cases = (
        transformers.AutoModel.from_pretrained(source.parent),
        list(map(instance, MARKED)),
    )
    expected = [reference(model.eval(), tokenizer_at(source), case, [3, 4, 5, 6]) for case in cases]
    np.testing.assert_allclose(vectors(spec, cases), expected, atol=1e-3)


@pytest.mark.parametrize("lowers", [None, False])
def test_a_bare_vocabulary_is_read_as_transformers_reads_it(make_tiny, folder, lowers):
    transformers = pytest.importorskip("transformers")
    pieces = make_tiny("bert")[2].get_vocab()
    (folder / "tokenizer.json").unlink()
    (folder / "vocab.txt").write_text("\n".join(sorted(pieces, key=pieces.get)) + "\n", "utf-8")
    if lowers is not None:
        (folder / "tokenizer_config.json").write_text(json.dumps({"do_lower_case": lowers}))
    theirs, cases = transformers.AutoTokenizer.from_pretrained(folder), list(map(instance, MARKED))
    windows = load_encoder(EncoderSpec(str(folder))).windows(cases)
    assert [list(w.pieces) for w in windows] == [theirs.encode(c.document.text) for c in cases]


def test_sharded_weights_give_the_same_vectors(make_tiny, folder):
    spec, model, _ = make_tiny("bert")
    (folder / "model.safetensors").unlink()
    model.save_pretrained(folder, max_shard_size="5KB")
    assert len(list(folder.glob("*.safetensors"))) > 2
    cases = list(map(instance, MARKED))
    sharded = vectors(replace(spec, name=str(folder)), cases)
    np.testing.assert_array_equal(sharded, vectors(spec, cases))


def test_the_error_for_pickled_weights_has_a_command_that_works(make_tiny, folder, tmp_path):
    torch = pytest.importorskip("torch")
    spec, model, _ = make_tiny("bert")
    (folder / "model.safetensors").unlink()
    torch.save(model.state_dict(), folder / "pytorch_model.bin")
    with pytest.raises(ResourceError, match="Pickled") as raised:
        pin_encoder(EncoderSpec(str(folder)))
    command = shlex.split(str(raised.value).partition("instead: ")[2])
    subprocess.run([sys.executable, *command[1:]], cwd=tmp_path, check=True, capture_output=True)
    cases, converted = list(map(instance, MARKED)), replace(spec, name=str(tmp_path / "converted"))
    np.testing.assert_array_equal(vectors(converted, cases), vectors(spec, cases))


def test_a_moved_folder_can_be_named_again(folder, make_tiny, sample_train, sample_test, tmp_path):
    model = syntalex.train(sample_train, f"ridge:contextual,encoder={folder}", cache=False)
    assert model.system.features[0].precision == "int8"
    model.save(tmp_path / "m.slx")
    expected, moved = model.probabilities(sample_test), folder.rename(tmp_path / "moved")
    assert syntalex.load(tmp_path / "m.slx", encoder=moved).probabilities(sample_test) == expected
    with pytest.raises(ResourceError, match="not trained with"):
        syntalex.load(tmp_path / "m.slx", encoder=make_tiny("roberta")[0].name)
