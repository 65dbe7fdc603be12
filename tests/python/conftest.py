import importlib
import os
import subprocess
import warnings
from pathlib import Path

import numpy as np
import pytest

import scarp


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Each test has a folder of its own, and fails on a note that it does not expect."""
    monkeypatch.chdir(tmp_path)
    warnings.simplefilter("error", scarp.Note)


@pytest.fixture
def command():
    """Runs the program, which the module must agree with."""
    def run(*words, status=0):
        done = subprocess.run([os.environ["SCARP"], *map(str, words)], capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done
    return run


@pytest.fixture
def backend(monkeypatch):
    """It packs the package that these tests use, so that nothing is compiled twice."""
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "python" / "packaging")
    module = importlib.import_module("backend")
    monkeypatch.setattr(module, "compile_package", lambda build: Path(scarp.__file__).parent)
    return module


@pytest.fixture
def hill():
    """Whole heights that fit any type, with one summit at row 5 and column 30."""
    rows, columns = np.mgrid[:24, :40]
    return 100 - abs(rows - 5) - 2 * abs(columns - 30)


@pytest.fixture
def small():
    return {"quality": "draft", "image": {"size": "60x40", "samples": 2}}
