"""A rendered picture."""
import tempfile
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._arrays import as_numpy
from ._settings import FilePath, encoded
from ._work import run


class Picture:
    """What `render` gives. It never changes.

    np.asarray(picture) is a read-only view of what an 8-bit PNG of it holds: sRGB in rows, columns and three
    channels, or four if any of it is transparent. np.array(picture) is a copy to edit.
    """

    __module__ = "scarp"
    ndim = 3

    def __init__(self, made: _native.Picture) -> None:
        if not isinstance(made, _native.Picture):
            raise _native.Error("a Picture comes from scarp.render")
        self._made = made

    @property
    def shape(self) -> tuple[int, ...]:
        return self._pixels.shape

    @property
    def recipe(self) -> dict[str, Any]:
        """The scene with every key spelt out, as `save` records it. `render` takes it back."""
        return dict(self._made.recipe().plain())

    @property
    def extent(self) -> tuple[float, float, float, float] | None:
        """A map's left, right, bottom and top edges, margins and all, as imshow takes them. None for other views.

        They are in the terrain's own coordinates, unless view.projection names others.
        """
        place = self._made.place()
        return place[0] if place else None

    @property
    def crs(self) -> str | None:
        """The coordinate system of `extent`, such as "EPSG:32632"; or None."""
        place = self._made.place()
        return place[1] or None if place else None

    @property
    def radiance(self) -> NDArray[np.float32]:
        """Linear light with no tone curve or marks, in red, green, blue and coverage, which multiplies the rest."""
        return as_numpy(self._made.radiance())

    @property
    def depth(self) -> NDArray[np.float32]:
        """From the camera. This, `normal` and `albedo` must be named in image={"layers": [...]}."""
        return self._layer(self._made.depth(), "depth")[..., 0]

    @property
    def normal(self) -> NDArray[np.float32]:
        return self._layer(self._made.normal(), "normal")[..., :3]

    @property
    def albedo(self) -> NDArray[np.float32]:
        return self._layer(self._made.albedo(), "albedo")[..., :3]

    def save(self, file: FilePath) -> None:
        """Writes .png, .tif, .jpg, .webp, .exr, .pdf or .svg, with the recipe inside."""
        run(lambda job: self._made.save(job, encoded(file, "file")))

    def plot(self, ax: Any = None, **options: Any) -> Any:
        """Draws it in Matplotlib's axes, or the current ones, and returns those. `options` go to imshow.

        A map lies at its `extent`. Any other view has no coordinates, so it lies in pixels and the axes are hidden.
        """
        if ax is None:
            from matplotlib import pyplot
            ax = pyplot.gca()
        rows, columns, _ = self.shape
        left, right, bottom, top = extent = self.extent or (-0.5, columns - 0.5, rows - 0.5, -0.5)
        square_pixels = (right - left) / columns / (abs(top - bottom) / rows)
        ax.imshow(self._pixels, **{"extent": extent, "origin": "upper", "aspect": square_pixels, **options})
        if self.extent is None:
            ax.set_axis_off()
        return ax

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[np.uint8]:
        return as_numpy(self._pixels, dtype, copy)

    def __repr__(self) -> str:
        rows, columns, _ = self.radiance.shape
        return f"<scarp.Picture: {columns}×{rows} pixels>"

    def __deepcopy__(self, memo: object) -> "Picture":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return unpacked, (self._made.packed(),)

    def _repr_png_(self) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "picture.png")
            self.save(file)
            return file.read_bytes()

    @cached_property
    def _pixels(self) -> NDArray[np.uint8]:
        pixels = as_numpy(self._made.pixels())
        if np.all(pixels[..., 3] == np.iinfo(np.uint8).max):
            pixels = np.ascontiguousarray(pixels[..., :3])
            pixels.flags.writeable = False
        return pixels

    @staticmethod
    def _layer(samples: _native.Samples | None, name: str) -> NDArray[np.float32]:
        if samples is None:
            raise _native.Error(f'this picture has no {name}; render it with image={{"layers": ["{name}"]}}')
        return as_numpy(samples)


def unpacked(packed: bytes) -> Picture:
    return Picture(_native.Picture.unpacked(packed))
