"""What the directives of Sphinx and MkDocs share: their options, the cache of pictures, and the HTML."""
import fcntl
import html
import json
import os
import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from . import _native
from ._native import Error
from ._settings import encoded, if_given
from ._work import run

OPTIONS = ("caption", "alt", "source", "width", "name", "class", "quality", "section", "plate")
RECORD = "figure.json"


@dataclass(frozen=True)
class Problem:
    page: str
    line: int
    message: str


@dataclass(frozen=True)
class Request:
    """One directive. It is plain data, since Sphinx pickles it."""

    page: str
    line: int
    folder: Path  # That the body's paths start from.
    file: Path | None
    body: str
    body_line: int
    options: Mapping[str, str]

    def text(self) -> str:
        if bool(self.file) == bool(self.body.strip()):
            raise Error("give a scene or a study either as a file or as the body")
        try:
            return self.file.read_text("utf-8-sig") if self.file else self.body
        except (OSError, UnicodeError) as error:
            raise Error(f"cannot read {self.file}: {getattr(error, 'strerror', 'it is not UTF-8 text')}") from None

    def checked(self, quality: str | None) -> _native.Illustration:
        options = self.options
        if unknown := sorted(options.keys() - OPTIONS):
            raise Error(f"there is no option {unknown[0]}, only {', '.join(OPTIONS)}")
        if not re.fullmatch(r"\d+(\.\d+)?(px|%|mm|cm|in|pt|em)?", options.get("width", "1")):
            raise Error("the option width takes a length, such as 400px, 60% or 85mm")
        # Blank lines give the body the numbers that its lines have in the page.
        text = "\n" * (0 if self.file else self.body_line - 1) + self.text()
        request = (encoded(text, "the scene"), os.fsencode(self.file or self.page),
                   os.fsencode(self.file.parent if self.file else self.folder),
                   if_given(options.get("quality", quality), "quality"), options.get("section", ""),
                   options.get("plate", ""))
        return run(lambda job: _native.illustration(job, *request))

    def problem(self, message: object) -> Problem:
        """At the line that the message names, if that is in the page."""
        found = re.match(rf"{re.escape(self.page)}:(\d+)(?::\d+)?: (.*)", str(message), re.DOTALL)
        return Problem(self.page, int(found[1]), found[2]) if found else Problem(self.page, self.line, str(message))

    @property
    def width(self) -> str | None:
        width = self.options.get("width")
        return f"{width}px" if width and width[-1].isdigit() else width


@dataclass(frozen=True)
class Drawn:
    file: Path
    size: tuple[int, int]
    alt: str
    notes: list[str]  # From its rendering; empty if it came from the cache.
    is_new: bool

    def copies(self) -> dict[int, Path]:
        """Its WebP copies by their widths, narrowest first."""
        return dict(sorted((int(copy.suffixes[0][1:]), copy) for copy in self.file.parent.glob("*.webp")))

    def html(self, address: Callable[[Path], str], width: str | None) -> str:
        """`address` is to publish a file. The picture links to its PNG, which carries the recipe."""
        shown = width if width and not width.endswith("%") else f"{self.size[0]}px"
        attributes = {"src": address(self.file),
                      "srcset": ", ".join(f"{address(copy)} {pixels}w" for pixels, copy in self.copies().items()),
                      "sizes": f"(max-width: {shown}) 100vw, {shown}",
                      "width": self.size[0], "height": self.size[1], "alt": self.alt, "loading": "lazy",
                      "style": "max-width: 100%; height: auto" + (f"; width: {width}" if width else "")}
        image = " ".join(f'{name}="{html.escape(str(value))}"' for name, value in attributes.items())
        return f'<a href="{html.escape(address(self.file))}"><img {image}></a>'


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def draw(request: Request, figure: _native.Illustration, quality: str | None, extension: str, cache: Path) -> Drawn:
    """Renders unless the cache has it. An entry appears whole or not at all, and a second build waits for the first."""
    file = cache / f"{figure.key()}-{extension[1:]}" / f"scarp-{figure.key()}{extension}"
    notes: list[str] = []
    is_new = False
    if not file.exists():
        with locked(cache):
            if is_new := not file.exists():
                partial = cache / "scarp-partial"
                for remains in (partial, file.parent):
                    shutil.rmtree(remains, ignore_errors=True)
                size = run(lambda job: figure.write(job, os.fsencode(partial / file.name)), note=notes.append)
                if request.checked(quality).key() != figure.key():
                    raise Error("an input changed while it was drawn; build again")
                (partial / RECORD).write_text(json.dumps(size))
                partial.rename(file.parent)
    width, height = json.loads(file.with_name(RECORD).read_text())
    return Drawn(file, (width, height), request.options.get("alt", figure.alt()), notes, is_new)
