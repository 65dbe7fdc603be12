"""Heights, with their place and their recipe."""
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._arrays import as_array, as_numpy
from ._picture import Picture
from ._places import Raster, to_xarray
from ._settings import FilePath, as_value, encoded
from ._work import run

PREVIEW_SIDE = 480  # Pixels.


@dataclass(frozen=True, eq=False, repr=False)
class Terrain:
    """What `generate` and `read` give. It never changes.

    np.asarray(terrain) is a read-only view of its heights: float32, with row 0 north and NaN for a hole.
    np.array(terrain) is a copy to edit.

    Attributes:
      shape: Rows and columns.
      domain: "plane", or "sphere" for an equirectangular raster of a whole planet.
      cell_size: The ground distance between samples, east and north, in the heights' unit; or None.
      unit: Of the heights, such as "m"; or None.
      sea_level: Where the source has a coast of its own; or None.
      bounds: West, south, east and north, in its own coordinates.
      crs: The coordinate system of those, such as "EPSG:32632"; or None.
    """

    __module__ = "scarp"
    ndim = 2

    _made: _native.Terrain
    shape: tuple[int, ...]
    domain: str
    cell_size: tuple[float, float] | None
    unit: str | None
    sea_level: float | None
    bounds: tuple[float, float, float, float]
    crs: str | None

    @property
    def recipe(self) -> dict[str, Any]:
        """A scene's [terrain] table, with every default spelt out."""
        return dict(self._made.table().plain())

    def layer(self, name: str, **tables: Any) -> NDArray[np.float32]:
        """One of "slope" or "aspect" in degrees, "drainage" as an area, or "water" as a depth.

        The water is the sea and the lakes that `render` draws, given the same `tables`, such as water={"lakes": 1}.
        """
        request = _native.SceneRequest(self._made, [], [as_value(tables)], None)
        return np.array(run(lambda job: _native.layer(job, request, as_value(name, "layer"))))

    def profile(self, along: object) -> dict[str, NDArray[np.float64]]:
        """The "distance", "x", "y" and "height" of points along a route: a vector file, or a list of places.

        Distance is in metres on the ground. A height is NaN over a hole and off the terrain.
        """
        request = _native.SceneRequest(self._made, [], [as_value({"view": {"kind": "profile", "along": along}})], None)
        columns = run(lambda job: _native.profile(job, request)).plain()
        return {name: np.array(values) for name, values in columns.items()}

    def save(self, file: FilePath) -> None:
        """Writes heights or a mesh in the format of the file's extension, with the place and the recipe."""
        request = _native.SceneRequest(self._made, [], [], None)
        run(lambda job: _native.convert(job, request, encoded(file, "file")))

    def to_xarray(self) -> Any:
        """A copy as a DataArray, with its place as rioxarray has one."""
        return to_xarray(Raster(np.array(self), *self._made.tags()))

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[np.float32]:
        return as_numpy(self._made.heights(), dtype, copy)

    def __repr__(self) -> str:
        place = f" in {self.crs}" if self.crs else ""
        return f"<scarp.Terrain: a {self.domain} of {self.shape[0]} rows and {self.shape[1]} columns{place}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return restored, (self._raster(), self._made.derivation())

    def _raster(self) -> Raster:
        return Raster(np.asarray(self), *self._made.tags())

    def _repr_png_(self) -> bytes:
        """A shaded map of the heights alone."""
        east, north = self.cell_size if self.cell_size and self.domain == "plane" else (1, 1)
        ground = np.array([east * self.shape[1], north * self.shape[0]])
        width, height = np.ceil(ground / ground.max() * PREVIEW_SIDE).astype(int)
        settings = {"view": {"kind": "map"}, "surface": {"style": "hypsometric"},
                    "image": {"size": f"{width}x{height}"}}
        request = _native.SceneRequest(self._made, [], [as_value(settings)], as_value("draft"))
        return Picture(_native.render(_native.Job(None), request))._repr_png_()


def terrain_from(made: _native.Terrain) -> Terrain:
    facts = made.facts()
    return Terrain(made, np.asarray(made.heights()).shape, facts["domain"], facts["cell_size"], facts["unit"] or None,
                   facts["sea_level"], facts["bounds"], facts["crs"] or None)


def restored(raster: Raster, derivation: bytes) -> Terrain:
    return terrain_from(_native.restore_terrain(as_array(raster), derivation))
