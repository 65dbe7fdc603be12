"""Heights, with their place and their recipe."""
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native
from ._arrays import as_numpy
from ._picture import Picture
from ._settings import FilePath, as_value, encoded
from ._work import run

PREVIEW_SIDE = 480  # Pixels.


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

    def __init__(self, made: _native.Terrain) -> None:
        if not isinstance(made, _native.Terrain):
            raise _native.Error("a Terrain comes from scarp.generate, or from scarp.read of a file or an array")
        facts = made.facts()
        self._made = made
        self._wkt: str = facts["wkt"]
        self.shape: tuple[int, ...] = np.asarray(self).shape
        self.domain: str = facts["domain"]
        self.cell_size: tuple[float, float] | None = facts["cell_size"]
        self._cell_metres = self.cell_size and [side * facts["metres_per_unit"] for side in self.cell_size]
        self.unit: str | None = facts["unit"] or None
        self.sea_level: float | None = facts["sea_level"]
        self.bounds: tuple[float, float, float, float] = facts["bounds"]
        self.crs: str | None = facts["crs"] or None

    @property
    def recipe(self) -> dict[str, Any]:
        """A scene's [terrain] table, with every default spelt out."""
        return dict(self._made.table().plain())

    def layer(self, name: str) -> NDArray[np.float32]:
        """One of "slope" or "aspect" in degrees, "drainage" as an area, or "water" as a depth."""
        return np.array(run(lambda job: self._made.layer(job, as_value(name, "layer"))))

    def save(self, file: FilePath) -> None:
        """Writes heights or a mesh in the format of the file's extension, with the place and the recipe."""
        run(lambda job: self._made.save(job, encoded(file, "file")))

    def to_xarray(self) -> Any:
        """A copy as a DataArray, with the coordinates of the cells' centres and rioxarray's `spatial_ref`."""
        import xarray

        west, south, east, north = self.bounds
        rows, columns = ((np.arange(count) + 0.5) / count for count in self.shape)
        coordinates: dict[str, Any] = {"y": north + (south - north) * rows, "x": west + (east - west) * columns}
        if self._wkt:
            coordinates["spatial_ref"] = ((), 0, {"crs_wkt": self._wkt})
        return xarray.DataArray(np.array(self), coordinates, ("y", "x"), "height",
                                {"units": self.unit} if self.unit else {})

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[np.float32]:
        return as_numpy(self._made.heights(), dtype, copy)

    def __repr__(self) -> str:
        place = f" in {self.crs}" if self.crs else ""
        return f"<scarp.Terrain: a {self.domain} of {self.shape[0]} rows and {self.shape[1]} columns{place}>"

    def _as_array(self) -> _native.Value:
        return self._made.as_array()

    def _repr_png_(self) -> bytes:
        """A shaded map of the heights alone."""
        east, north = self.cell_size if self.cell_size and self.domain == "plane" else (1, 1)
        ground = np.array([east * self.shape[1], north * self.shape[0]])
        width, height = np.ceil(ground / ground.max() * PREVIEW_SIDE).astype(int)
        settings = {"view": {"kind": "map"}, "surface": {"style": "hypsometric"},
                    "image": {"size": f"{width}x{height}"}}
        request = _native.SceneRequest(self._made, [], as_value(settings), as_value("draft"))
        return Picture(_native.render(_native.Job(None), request))._repr_png_()
