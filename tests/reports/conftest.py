import shutil
import subprocess

import pytest


@pytest.fixture(scope="session")
def pdf_text():
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext on the PATH")
    return lambda path: subprocess.check_output(["pdftotext", "-layout", path, "-"], text=True)
