"""Geometries, data frames and arrays of points, as the vector files that would hold them."""
import csv
import io
import json
from collections.abc import Mapping
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import real_numbers
from ._native import Error


class Geometries(Protocol):
    """A GeoDataFrame, a GeoSeries or a Shapely geometry."""

    @property
    def __geo_interface__(self) -> Any: ...


Features = Geometries | list[Geometries] | ArrayLike


def is_geometry(given: Any) -> bool:
    is_geojson = isinstance(given, Mapping) and "type" in given and any(
        key in given for key in ("features", "geometry", "geometries", "coordinates"))
    return is_geojson or hasattr(type(given), "__geo_interface__")


def are_geometries(given: Any) -> bool:
    """Whether it is one geometry, a frame of them, or a sequence of them that may have gaps."""
    if is_geometry(given):
        return True
    is_sequence = isinstance(given, (list, tuple)) or (getattr(given, "ndim", 0) == 1 and given.dtype.kind == "O")
    shapes = [each for each in given if each is not None] if is_sequence else []
    return bool(shapes) and all(is_geometry(each) and not hasattr(each, "iloc") for each in shapes)


def geometry_of(shape: Any) -> Any:
    return None if getattr(shape, "is_empty", False) else getattr(shape, "__geo_interface__", shape)


def values_of(column: Any) -> list[Any]:
    """Of a pandas Series. One that is missing or infinite is None."""
    values = column.astype(str) if column.dtype.kind in "mM" else column
    return [None if is_missing or (isinstance(value, float) and np.isinf(value)) else value
            for value, is_missing in zip(values.tolist(), column.isna().tolist())]


def fields_of(frame: Any) -> dict[str, list[Any]]:
    """A frame's columns, and those levels of its index that have names."""
    index = frame.index.to_frame(index=False)
    levels = [(name, index.iloc[:, level]) for level, name in enumerate(frame.index.names) if name is not None]
    columns = [*levels, *(frame.items() if frame.ndim == 2 else [])]
    return {str(name): values_of(column) for name, column in columns if column.dtype.name != "geometry"}


def geojson_of(given: Any) -> dict[str, Any]:
    if isinstance(given, Mapping):
        return dict(given)
    is_frame = hasattr(given, "iloc")
    if is_frame and is_geometry(given) and not hasattr(given, "geometry"):
        raise Error("the GeoDataFrame has no active column of geometries; choose one with set_geometry")
    shapes = given if not is_geometry(given) else given.geometry if is_frame else [given]
    fields = fields_of(given) if is_frame else {}
    features = [{"type": "Feature", "geometry": geometry_of(shape),
                 "properties": {name: values[row] for name, values in fields.items()}}
                for row, shape in enumerate(shapes)]
    crs = getattr(given, "crs", None)
    # An empty name stands for the terrain's own system, where GeoJSON would assume degrees.
    return {"crs": {"properties": {"name": crs.to_wkt() if crs else ""}}, "features": features}


def csv_of(given: Any) -> str:
    if hasattr(given, "columns") and hasattr(given, "iloc"):
        fields = fields_of(given)
    elif names := getattr(getattr(given, "dtype", None), "names", None):
        fields = {name: given[name].ravel().tolist() for name in names}
    else:
        points = np.atleast_2d(real_numbers(given).astype(float).filled(np.nan))  # type: ignore[attr-defined]
        if points.ndim != 2 or points.shape[1] not in (2, 3):
            raise Error(f"an array of points has a row of x and y, or of x, y and z, for each; its shape is "
                        f"{points.shape}. np.column_stack([x, y]) makes one.")
        fields = dict(zip("xyz", points.T.tolist()))
    text = io.StringIO()
    csv.writer(text).writerows([fields, *zip(*fields.values())])
    return text.getvalue()


def as_held_file(given: Any) -> _native.HeldFile:
    def plain(value: Any) -> Any:
        return value.tolist() if isinstance(value, (np.ndarray, np.number, np.bool_)) else str(value)

    if are_geometries(given):
        return _native.HeldFile(json.dumps(geojson_of(given), default=plain), ".geojson")
    return _native.HeldFile(csv_of(given).encode(errors="replace"), ".csv")
