"""The wheel that pip builds, installed and used as a stranger would."""
import importlib
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

import scarp

ROOT = Path(__file__).parents[2]


@pytest.fixture
def backend(monkeypatch):
    """It packs the package that these tests use, so that nothing is compiled twice."""
    monkeypatch.syspath_prepend(ROOT / "python" / "packaging")
    module = importlib.import_module("backend")
    monkeypatch.setattr(module, "compile_package", lambda build: Path(scarp.__file__).parent)
    return module


def test_the_wheel_installs_and_draws_what_the_program_does(backend, command):
    wheel = backend.build_wheel(".")
    alone = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-deps", "--target", "site",
                    wheel], check=True, env=alone)
    script = """if True:
        import importlib.metadata, scarp
        scarp.render("lewis", terrain={"size": 33}, image={"size": "48x32", "samples": 1}).save("wheel.png")
        print(scarp.__file__, importlib.metadata.version("scarp"), sep="\\n")"""
    done = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True,
                          env=alone | {"PYTHONPATH": "site"})
    assert done.stdout.splitlines() == [str(Path("site/scarp/__init__.py").resolve()), scarp.__version__]
    assert {"py.typed", "__init__.pyi", "_native.pyi"} <= set(os.listdir("site/scarp"))
    command("reproduce", "wheel.png", "-o", "program.png")
    assert Path("wheel.png").read_bytes() == Path("program.png").read_bytes()


def test_the_source_archive_has_all_that_cmake_reads(backend):
    with tarfile.open(backend.build_sdist(".")) as archive:
        archive.extractall()
    subprocess.run(backend.configure_command(Path(backend.STEM), Path("build")), check=True, capture_output=True)
