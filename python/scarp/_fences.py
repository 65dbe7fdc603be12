"""The fence `scarp`, as an extension of Python-Markdown.

Whether an indented fence is live, as in a list, or is shown, as in a block of code, is for Markdown to say. So each
becomes a token. One that the parser meets as a block is drawn, and any other gets its text back.
"""
import html
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from xml.etree import ElementTree

from markdown import Extension, Markdown
from markdown.blockprocessors import BlockProcessor
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor

OPENING = re.compile(r"(?P<margin>[ >]*)(?P<item>(?:[-*+]|\d+\.) +)?(?P<fence>`{3,}(?=[^`]*$)|~{3,}) *(?P<info>.*)")
TOKEN = "\x02scarp:{}\x03"  # Markdown strips these two characters from what authors write.


@dataclass(frozen=True)
class Fence:
    line: int  # From 1.
    argument: str
    lines: list[str]  # From its opening to its closing, without their margin.
    is_closed: bool


class FindFences(Preprocessor):
    def __init__(self, fences: list[Fence]) -> None:
        self.fences = fences

    def run(self, lines: list[str]) -> list[str]:
        self.fences.clear()
        kept, start = [], 0
        while start < len(lines):
            end = start
            opening = OPENING.fullmatch(lines[start])
            language, _, argument = opening["info"].partition(" ") if opening else ("", "", "")
            if opening:
                margin = opening.start("fence")
                closing = re.compile(rf"[ >]{{0,{margin + 3}}}{opening['fence']}+ *")
                end = next((at for at in range(start + 1, len(lines)) if closing.fullmatch(lines[at])), start)
            if language == "scarp":
                inner = [re.sub(rf"^[ >]{{0,{margin}}}", "", line) for line in lines[start + 1:end + 1]]
                kept.append(lines[start][:margin] + TOKEN.format(len(self.fences)))
                self.fences.append(Fence(start + 1, argument.strip(), [lines[start][margin:], *inner], end > start))
            else:
                kept += lines[start:end + 1]
            start = end + 1
        return kept


class DrawFences(BlockProcessor):
    PATTERN = re.compile("^ *" + TOKEN.format(r"(\d+)"), re.MULTILINE)

    def __init__(self, md: Markdown, fences: list[Fence], draw: Callable[[Fence], str]) -> None:
        super().__init__(md.parser)
        self.fences = fences
        self.draw = draw

    def test(self, parent: Any, block: str) -> bool:
        return bool(self.PATTERN.search(block))

    def run(self, parent: Any, blocks: list[str]) -> None:
        before, number, after = self.PATTERN.split(blocks.pop(0), maxsplit=1)
        if before.strip():
            self.parser.parseBlocks(parent, [before.rstrip("\n")])
        ElementTree.SubElement(parent, "p").text = self.parser.md.htmlStash.store(self.draw(self.fences[int(number)]))
        if after.strip():
            blocks.insert(0, after.lstrip("\n"))


class RestoreFences(Postprocessor):
    def __init__(self, fences: list[Fence]) -> None:
        self.fences = fences

    def run(self, text: str) -> str:
        def restored(token: re.Match[str]) -> str:
            return token[1] + html.escape(f"\n{token[1]}".join(self.fences[int(token[2])].lines))

        return re.sub("( *)" + TOKEN.format(r"(\d+)"), restored, text)


class Fences(Extension):
    def __init__(self, draw: Callable[[Fence], str]) -> None:
        """`draw` gives a fence's HTML."""
        super().__init__()
        self.draw = draw

    def extendMarkdown(self, md: Markdown) -> None:
        fences: list[Fence] = []
        md.preprocessors.register(FindFences(fences), "scarp", 28)  # After tabs are expanded, before other fences.
        md.parser.blockprocessors.register(DrawFences(md, fences, self.draw), "scarp", 12)  # Just before paragraphs.
        md.postprocessors.register(RestoreFences(fences), "scarp", 1)
