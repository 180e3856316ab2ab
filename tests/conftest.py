import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT
from hypothesis import settings

import syntalex

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.register_profile(
    "deep", deadline=None, database=None, derandomize=False, max_examples=1000
)
settings.load_profile("seeded")


# Tests that use these start processes, or need data that is not in the checkout.
_SLOW_FIXTURES = {"run", "corpora", "needs_nltk"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Every test is `quick`, unless it is marked `slow` or uses a slow fixture."""
    for item in items:
        if not item.get_closest_marker("slow") and _SLOW_FIXTURES.isdisjoint(item.fixturenames):
            item.add_marker(pytest.mark.quick)


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Keep the tests' annotations out of the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SYNTALEX_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def sample():
    """The folder of the small corpus that comes with the project."""
    return ROOT / "data"


@pytest.fixture(scope="session")
def sample_train(sample):
    return syntalex.read(sample / "train.xml")


@pytest.fixture(scope="session")
def sample_test(sample):
    return syntalex.read(sample / "test.xml", key=sample / "test.key")


@pytest.fixture(scope="session")
def fast_model_file(sample_train, tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "fast.slx"
    syntalex.train(sample_train, "fast").save(path)
    return path


@pytest.fixture(scope="session")
def corpora():
    """The folder of public corpora, which are not ours to ship."""
    folder = os.environ.get("SYNTALEX_CORPORA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs the public corpora; point SYNTALEX_CORPORA at them")
    return Path(folder)


@pytest.fixture(scope="session")
def needs_nltk():
    """Call it with the names of NLTK data sets to skip unless they are already downloaded."""
    import nltk

    def need(*names):
        for name in names:
            places = [Path(folder, "corpora", name) for folder in nltk.data.path]
            if not any(place.exists() or place.with_suffix(".zip").exists() for place in places):
                pytest.skip(f"needs NLTK's {name} data: python -m nltk.downloader {name}")

    return need


@pytest.fixture(scope="session")
def run():
    """Run the real command, and check its exit status and that it shows no traceback."""

    def run(*arguments, status=0, env=None, **options):
        done = subprocess.run(
            [sys.executable, "-m", "syntalex", *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, **(env or {})},
            **options,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


BANKS = {
    "money": ["The [bank] lent us money.", "Her [bank] holds the loan.", "A [bank] pays interest."],
    "river": ["We fished from the [bank].", "The river [bank] was muddy.", "Reeds hid the [bank]."],
}
TERMS = {
    "adenosine deaminase": ["Low [ADA] in blood.", "The enzyme [ADA] was assayed."],
    "American Dental Association": ["The [ADA] backs fluoride.", "Dentists join the [ADA]."],
}


@pytest.fixture(scope="session")
def plain_model():
    """Its words have no part of speech, so it needs no pipeline."""
    labels = [(text, sense) for sense, texts in (BANKS | TERMS).items() for text in texts]
    return syntalex.train(labels, "fast")


@pytest.fixture(scope="session")
def plain_file(plain_model, tmp_path_factory):
    plain_model.save(path := tmp_path_factory.mktemp("models") / "plain.slx")
    return path
