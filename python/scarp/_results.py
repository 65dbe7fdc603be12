"""What `measure`, `creases` and `audit` give."""
import base64
import html
import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from . import _native
from ._settings import FilePath, encoded
from ._work import run

MAX_SHOWN_FLAWS = 12  # A notebook's file holds each picture.


class Table(NamedTuple):
    cells: list[list[str]]
    caption: str
    text: str
    latex: str

    def html(self) -> str:
        def line(tag: str, cells: list[str]) -> str:
            label, *numbers = (html.escape(cell) for cell in cells)
            return (f'<tr><th style="text-align: left">{label}</th>'
                    + "".join(f"<{tag}>{number}</{tag}>" for number in numbers) + "</tr>")

        headings, *rows = self.cells
        return (f'<table><thead>{line("th", headings)}</thead>'
                f'<tbody>{"".join(line("td", cells) for cells in rows)}</tbody></table>'
                f"<p><small>{html.escape(self.caption)}</small></p>")


def verbatim(markup: str) -> str:
    """Jupyter would set what stands between two dollar signs as mathematics."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{markup}</div>'


class Record(dict[str, Any]):
    """The fields of a command's --json, as keys and as attributes."""

    __module__ = "scarp"

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(f"there is no field {name!r}, only {', '.join(self)}") from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


class CreaseRow(Record):
    """One method's indices. It has every field of `scarp creases --json`, and `map`.

    Attributes:
      crease: The worst line's mean squared curvature over the usual. A surface with no creases tends to 1.
      spike: The same for the worst point.
      map: That ratio at each sample of the surfaces. The border, where it is not measured, is masked.
    """

    __module__ = "scarp"
    name: str
    crease: float
    spike: float
    map: "np.ma.MaskedArray[Any, np.dtype[np.float32]]"


class CreaseTable(list[CreaseRow]):
    """A row for each subject in the order given, and then their floors.

    Attributes:
      answer: What the numbers show, in words.
      latex: The table, for a paper that loads booktabs.
    """

    __module__ = "scarp"

    def __init__(self, comparison: _native.Comparison) -> None:
        super().__init__(map(CreaseRow, json.loads(comparison.json(), object_hook=Record)))
        for index, row in enumerate(self):
            whole = np.pad(np.asarray(comparison.map(index)), row.border, constant_values=np.nan)
            row.map = np.ma.masked_invalid(whole)  # type: ignore[no-untyped-call]
        self._table = Table(*comparison.table())
        self.latex = self._table.latex
        self.answer = "\n\n".join(comparison.answer())

    def __repr__(self) -> str:
        return self._table.text.rstrip()

    def _repr_html_(self) -> str:
        return verbatim(self._table.html())


class AuditRow(Record):
    """One subject's results. It has every field of `scarp audit --json`.

    Attributes:
      checks: By name, each with its `value`, its `limit` and whether it is `flagged`; None where undecided.
      remarks: By name, where a flagged check found its flaw, and why an undecided one is so.
      realism: `basins`, `concavity`, `spectrum` and `hypsometry`.
    """

    __module__ = "scarp"
    name: str
    surfaces: int
    checks: Record
    remarks: Record
    realism: Record


class Audit(list[AuditRow]):
    """A row for each subject, in the order given. A notebook shows the tables, and a picture of each flaw.

    Attributes:
      flagged: Whether any check flagged any subject.
      answer: What was found, in words.
      latex: The table of checks, for a paper that loads booktabs.
    """

    __module__ = "scarp"

    def __init__(self, audit: _native.Audit) -> None:
        super().__init__(map(AuditRow, json.loads(audit.json(), object_hook=Record)))
        self._audit = audit
        self._tables = [Table(*forms) for forms in audit.tables()]
        self.flagged = any(check and check.flagged for row in self for check in row.checks.values())
        self.answer = "\n\n".join(audit.answer())
        self.latex = self._tables[0].latex

    def save(self, folder: FilePath) -> Path:
        """Writes the report of `scarp audit -o`, and returns the path of its index.html."""
        return Path(run(lambda job: self._audit.save(job, encoded(folder, "folder"))).plain())

    def __repr__(self) -> str:
        return "\n".join([*(table.text for table in self._tables), self.answer])

    def _repr_html_(self) -> str:
        flaws = "".join(
            f'<figure style="display: inline-block; width: 300px; margin: 0.5em; vertical-align: top">'
            f'<img alt="" src="data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}" width="300">'
            f"<figcaption>{html.escape(caption)}</figcaption></figure>"
            for caption, svg in self._audit.flaws()[:MAX_SHOWN_FLAWS])
        checks, realism = (table.html() for table in self._tables)
        return verbatim(f"<p>{html.escape(self.answer)}</p>{checks}{flaws}{realism}")
