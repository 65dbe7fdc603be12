"""Bad input, long work, help and types."""
import inspect
import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import nbclient
import nbformat
import numpy as np
import pytest

import scarp

DOCS = Path(__file__).parents[2] / "docs"
ENDLESS = {"terrain": {"size": 33}, "image": {"size": 4000, "samples": 256}}


def looped():
    table = {}
    table["input"] = table
    return table


@pytest.mark.parametrize("call, cause", [
    (lambda: scarp.generate("lewiss"), "Did you mean 'lewis'"),
    (lambda: scarp.generate("lewis", hurts=0.5), "Did you mean 'hurst'"),
    (lambda: scarp.generate("lewis", hurst=float("nan")), "hurst"),
    (lambda: scarp.generate("lewis", seed=10 ** 400), "seed"),
    (lambda: scarp.generate("lewis", size=10 ** 6), "32769"),
    (lambda: scarp.generate("lewis", threads=0), "threads"),
    (lambda: scarp.generate("piped-simplex", input=looped()), "nested"),
    (lambda: scarp.read("absent\udcff.tif"), "absent\udcff.tif"),
    (lambda: scarp.read("a\0b.tif"), "null"),
    (lambda: scarp.generate("lewis", progress="yes"), "progress"),
    (lambda: scarp.render("lewis", seed=3), 'terrain={"seed"'),
    (lambda: scarp.render("lewis", sun={"time": np.datetime64("2024-06-21T19:30")}), "zone"),
    (lambda: scarp.read([np.eye(5), np.eye(5)]), "not joined"),
    (lambda: scarp.read(np.eye(5), crs=4326), "bounds"),
    (lambda: scarp.creases({}), "dictionary"),
    (lambda: scarp.read(None), "None"),
    (lambda: scarp.read(np.zeros(5)), r"shape is \(5,\)"),
    (lambda: scarp.read(np.zeros((0, 5))), "no samples"),
    (lambda: scarp.read(np.zeros((5, 5), complex)), "real numbers"),
    (lambda: scarp.read(np.full((5, 5), np.nan)), "the array"),
    (lambda: scarp.read(np.broadcast_to(0, (40_000, 40_000))), "limit"),
    (lambda: scarp.render(object()), "of type object"),
    (lambda: scarp.render(np.zeros((1, 1))), "2"),
    (lambda: scarp.render("lewis", quality="best"), "draft, standard or print"),
    (lambda: scarp.render("lewis", sun=12), "table"),
    (lambda: scarp.render("lewis", sun={"elevation": 1j}), "sun.elevation"),
    (lambda: scarp.render("lewis", sunn={}), "Did you mean 'sun'"),
    (lambda: scarp.render("lewis", wireframe={"base_width": 1, "base-width": 2}), "twice"),
    (lambda: scarp.generate("lewis", size=9).save("heights.xyzzy"), "ends in"),
    (lambda: scarp.creases("lewis", hursts=1), "hurst"),
    (lambda: scarp.gallery("absent.toml"), "absent.toml")])
def test_bad_input_raises_with_its_cause(call, cause):
    with pytest.raises(scarp.Error, match=cause):
        call()


def test_a_doubt_is_a_warning_at_the_callers_line(hill, small):
    with pytest.warns(scarp.Note, match="wireframe.cells") as caught:
        scarp.render(hill, wireframe={"cells": 8}, **small)
    assert caught[0].filename == __file__


def test_progress_rises_to_one_on_the_callers_thread(small):
    steps = []
    scarp.render("lewis", progress=lambda *step: steps.append((*step, threading.get_ident())), **small)
    shares = [done for task, done, _ in steps if task == "rendering"]
    assert shares == sorted(shares) and shares[-1] == 1
    assert ("building the world", 1) in [step[:2] for step in steps]
    assert {thread for *_, thread in steps} == {threading.get_ident()}


def test_ctrl_c_stops_the_work_and_leaves_no_file(hill, small):
    """The callback runs only if the lock is released, and the picture would take far longer than any test."""
    def interrupt(task, done):
        if task == "rendering" and done < 1:
            signal.raise_signal(signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # A job in the background starts out ignoring it.
    threads = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        scarp.render_to_file("lewis", "endless.png", progress=interrupt, **ENDLESS)
    for worker in list(scarp._work.RUNNING):
        worker.join()
    assert (threading.active_count(), os.listdir()) == (threads, [])
    assert scarp.render(hill, **small).shape == (40, 60, 3)


def test_stopping_one_call_leaves_another_whole():
    expected = np.asarray(scarp.generate("spectral", size=257, filters=["erosion"], threads=1))
    results = []
    other = threading.Thread(target=lambda: results.append(scarp.generate("spectral", size=257, filters=["erosion"])))

    def start_other_and_stop(*_):
        other.start()
        raise LookupError

    with pytest.raises(LookupError):
        scarp.render("lewis", progress=start_other_and_stop, **ENDLESS)
    other.join()
    np.testing.assert_array_equal(results[0], expected)


def test_python_ends_cleanly_while_a_daemon_thread_renders():
    script = f"""import threading, scarp
begun = threading.Event()
keywords = {{"progress": lambda *_: begun.set(), **{ENDLESS}}}
threading.Thread(target=scarp.render, args=["lewis"], kwargs=keywords, daemon=True).start()
begun.wait()"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_every_declared_parameter_is_a_keyword_with_its_help(command):
    keywords = inspect.signature(scarp.generate).parameters
    words = "".join(scarp.generate.__doc__.split())
    listed = json.loads(command("list", "--json").stdout)
    assert list(scarp.algorithms()) == [algorithm["name"] for algorithm in listed]
    for parameter in (each for algorithm in listed for each in algorithm["parameters"]):
        assert parameter["name"].replace("-", "_") in keywords
        assert "".join(f"{parameter['help']} Takes {parameter['takes']}.".split()) in words


def test_the_stubs_pass_good_calls_and_catch_bad_ones():
    Path("use.py").write_text("""import numpy as np, scarp
terrain = scarp.generate("lewis", size=257, seed=7, hurst=0.7, filters=["erosion"])
scarp.render(np.asarray(terrain), sun={"elevation": 12}, view={"kind": "map"}, drape=terrain).save("a.png")
crease: float = scarp.creases(np.zeros((8, 96, 96)), "lewis", seeds=8)[0].crease
scarp.generate("lewis", hurts=0.7)
scarp.generate("lewis", hurst="rough")
scarp.render(terrain, sun={"elevaton": 12})
scarp.render(terrain, view={"kind": "mop"})
""")
    report = subprocess.run([sys.executable, "-m", "mypy", "use.py"], capture_output=True, text=True).stdout
    assert {line.split(": ")[0] for line in report.splitlines() if ": error:" in line} == {
        f"use.py:{line}" for line in (5, 6, 7, 8)}, report


def test_the_notebook_runs_and_shows_its_results():
    notebook = nbformat.read(DOCS / "example/creases.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, kernel_name="python3").execute()
    shown = [kind for cell in notebook.cells for output in cell.get("outputs", []) for kind in output.get("data", {})]
    assert (shown.count("image/png"), shown.count("text/html")) == (2, 1)
    assert Path("creases.pdf").read_bytes().startswith(b"%PDF")
