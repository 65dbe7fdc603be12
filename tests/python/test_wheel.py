"""The wheel that pip builds, installed and used as a stranger would."""
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import scarp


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
    assert "scarp.mkdocs:" in next(Path("site").glob("*.dist-info/entry_points.txt")).read_text()
    command("reproduce", "wheel.png", "-o", "program.png")
    assert Path("wheel.png").read_bytes() == Path("program.png").read_bytes()


def test_the_source_archive_has_all_that_cmake_reads(backend):
    with tarfile.open(backend.build_sdist(".")) as archive:
        archive.extractall()
    subprocess.run(backend.configure_command(Path(backend.STEM), Path("build")), check=True, capture_output=True)
