"""What `measure` and `creases` give."""
import html
import json
from typing import Any

import numpy as np

from . import _native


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
        self._cells, self._caption, self.latex = comparison.table()
        self.answer = "\n\n".join(comparison.answer())

    def __repr__(self) -> str:
        first, *rest = (max(map(len, column)) for column in zip(*self._cells))
        lines = ("  ".join([label.ljust(first), *map(str.rjust, cells, rest)]) for label, *cells in self._cells)
        return "\n".join(lines) + f"\n\n{self._caption}"

    def _repr_html_(self) -> str:
        def line(tag: str, cells: list[str]) -> str:
            label, *numbers = (html.escape(cell) for cell in cells)
            return (f'<tr><th style="text-align: left">{label}</th>'
                    + "".join(f"<{tag}>{number}</{tag}>" for number in numbers) + "</tr>")

        headings, *rows = self._cells
        # Jupyter would set what stands between two dollar signs as mathematics.
        return (f'<div class="tex2jax_ignore mathjax_ignore"><table><thead>{line("th", headings)}</thead>'
                f'<tbody>{"".join(line("td", cells) for cells in rows)}</tbody></table>'
                f"<p><small>{html.escape(self._caption)}</small></p></div>")
