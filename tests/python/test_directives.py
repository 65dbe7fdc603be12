"""Real builds of Sphinx and MkDocs."""
import os
import re
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest

import scarp

TINY = 'image = { size = "48x32", samples = 1 }\nview.kind = "map"'
SCENE = f'terrain = {{ algorithm = "hexagon", size = 17 }}\n{TINY}'
WIDE = 'terrain.file = "heights.npy"\nimage.size = "480x40"\nview.kind = "map"  # <b> & ```'
STUDY = """[[section]]
title = "Seeds"
terrain = { algorithm = "lewis", size = 17 }
view.kind = "map"
vary = { "terrain.seed" = [1, 2] }"""
WORDS = "<script>x</script> & *y* 100% $z_1$"


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.images, self.text = [], ""
        self.feed(Path(file).read_text())
        for image in self.images:
            for address in [image["src"], *(copy.split()[0] for copy in image["srcset"].split(", "))]:
                assert Path(file).parent.joinpath(address).is_file()

    def handle_starttag(self, tag, attributes):
        if tag == "img" and "srcset" in dict(attributes):
            self.images.append(dict(attributes))

    def handle_data(self, data):
        self.text += data


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def indented(text, margin="   "):
    return "".join(f"{margin}{line}\n" for line in text.splitlines())


def start(*words):
    return subprocess.Popen([sys.executable, "-m", *words], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def log_of(process, fails=False):
    log = process.communicate(timeout=300)[0]
    assert bool(process.returncode) == fails, log
    return log


@pytest.fixture(autouse=True)
def data(hill):
    write({"data/wide.toml": WIDE})
    np.save("data/heights.npy", hill)


def change_heights(hill):
    """Its date stays as it was."""
    before = os.stat("data/heights.npy")
    np.save("data/heights.npy", hill[::-1])
    os.utime("data/heights.npy", ns=(before.st_atime_ns, before.st_mtime_ns))


def test_sphinx(hill):
    def sphinx(builder="html", folder="html"):
        return start("sphinx", "-W", "--keep-going", "-j2", "-b", builder, "docs", folder)

    write({"docs/conf.py": 'extensions = ["scarp.sphinx"]\nscarp_cache = "../cache"\nnumfig = True',
           "docs/index.rst": f"Top\n===\n\n.. toctree::\n   :glob:\n\n   */*\n\n:numref:`base`\n\n.. scarp::\n"
                             f"   :caption: {WORDS}\n   :name: base\n   :alt: \"{WORDS}\n\n{indented(SCENE)}",
           "docs/part/file.rst": "File\n====\n\n.. scarp:: ../../data/wide.toml\n   :source:\n   :width: 50%\n",
           "docs/part/study.rst": f'S\n=\n\n.. scarp::\n   :plate: width = "60mm", dpi = 40\n\n{indented(STUDY)}',
           **{f"docs/more/{n}.rst": f"More\n====\n\n.. scarp::\n{indented(SCENE)}" for n in range(4)}})
    both = [sphinx(), sphinx("dirhtml", "dirs")]
    assert "".join(map(log_of, both)).count("scarp: rendered") == 3
    top, file = Page("html/index.html"), Page("dirs/part/file/index.html")
    assert WORDS in top.text and "Fig. 1" in top.text and top.images[0]["alt"] == '"' + WORDS
    assert WIDE in file.text and "heights" in file.images[0]["alt"]
    assert (file.images[0]["width"], file.images[0]["height"]) == ("480", "40")
    assert re.findall(r" (\d+)w", file.images[0]["srcset"]) == ["240", "480"]
    assert Page("html/part/study.html").images[0]["width"] == "94"

    change_heights(hill)
    log = log_of(sphinx())
    assert log.count("scarp: rendered") == 1 and "0 added, 1 changed" in log
    assert Path(Page("html/part/file.html").images[0]["src"]).name != Path(file.images[0]["src"]).name

    write({"docs/part/bad.rst": "Bad\n===\n\n.. scarp::\n   :alt: A\n\n   terrain.algorithm = 'lewis'\n"
                                "   sun.elevaton = 3\n\n.. scarp:: none.toml\n"})
    log = log_of(sphinx("latex", "latex"), fails=True)
    assert re.search(r"bad.rst:8: WARNING: .*elevaton", log) and re.search(r"bad.rst:10: WARNING: .*none.toml", log)
    names = re.findall(r"\\sphinxincludegraphics.*\{\{(scarp-\w+)\}.pdf", next(Path("latex").glob("*.tex")).read_text())
    assert len(names) == 7 and all(Path(f"latex/{name}.pdf").read_bytes().startswith(b"%PDF") for name in names)
    assert not any(os.fsencode(Path.cwd()) in file.read_bytes() for file in Path("html/_images").iterdir())


@pytest.fixture
def plugin(backend, monkeypatch):
    """The wheel's own entry point."""
    write({"site-packages/scarp-0.dist-info/METADATA": backend.metadata(),
           "site-packages/scarp-0.dist-info/entry_points.txt": backend.entry_points()})
    monkeypatch.setenv("PYTHONPATH", f"{Path('site-packages').resolve()}:{Path(scarp.__file__).parents[1]}")


def test_mkdocs(plugin, hill):
    fence = f"```scarp\n{SCENE}\n```"
    write({"mkdocs.yml": "site_name: Test\nplugins: [scarp]\nmarkdown_extensions: [admonition]",
           "docs/index.md": f"Before\n```scarp\n:caption: {WORDS}\n:alt: \"{WORDS}\n\n{SCENE}\n```\nAfter\n",
           "docs/live.md": f"- Item\n\n{indented(fence, '    ')}\n!!! note\n{indented(fence, '    ')}\n"
                           f"{indented(fence, '> ')}\n1. Tight\n{indented(fence, '    ')}2. Next\n\n"
                           + fence.replace("`", "~"),
           "docs/shown.md": f"````md\n{fence}\n````\n\nCode:\n\n{indented(fence, '    ')}\n<!--\n{fence}\n-->\n",
           "docs/part/file.md": "```scarp ../../data/wide.toml\n:source:\n```\n"})
    both = [start("mkdocs", "build", "--strict"), start("mkdocs", "build", "--no-directory-urls", "-d", "flat")]
    assert "".join(map(log_of, both)).count("scarp: rendered") == 2
    top, shown = Page("site/index.html"), Page("site/shown/index.html")
    assert re.search(rf"Before\s+{re.escape(WORDS)}\s+After", top.text) and top.images[0]["alt"] == '"' + WORDS
    assert len(Page("site/live/index.html").images) == 5
    assert not shown.images and shown.text.count(fence) == 2
    file = Page("site/part/file/index.html")
    assert WIDE in file.text and len(Page("flat/part/file.html").images) == 1

    change_heights(hill)
    write({"docs/bad.md": "---\ntitle: Bad\n---\n\n```scarp\n:alt: A\nterrain.algorithm = 'lewis'\nsun.elevaton = 3\n"
                          "```\n\n```scarp\n:captain: A\n```\n\n```scarp\n"})
    log = log_of(start("mkdocs", "build", "--strict"), fails=True)
    assert log.count("scarp: rendered") == 1
    assert re.findall(r"WARNING .*bad.md:(\d+): .*(elevaton|captain|not closed)", log) == [
        ("8", "elevaton"), ("11", "captain"), ("15", "not closed")]
