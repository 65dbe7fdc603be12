"""Arrays of every kind as the libraries' arrays, and the libraries' samples as NumPy's."""
import os
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import Error
from ._places import Raster, from_rasterio, from_xarray, is_rasterio, is_xarray, require_room


def is_raster(given: Any) -> bool:
    is_array = hasattr(given, "__array__") or hasattr(given, "__array_interface__")
    return isinstance(given, Raster) or is_xarray(given) or is_rasterio(given) or (is_array and np.ndim(given) >= 2)


def raster_of(given: Any) -> Raster:
    if isinstance(given, Raster):
        return given
    if hasattr(given, "_raster"):
        return raster_of(given._raster())
    if is_xarray(given):
        return from_xarray(given)
    if isinstance(given, (list, tuple)) and any(map(is_raster, given)):
        raise Error("a list of rasters is not joined. Merge them first, as rioxarray.merge does, or give their paths.")
    return from_rasterio(given) if is_rasterio(given) else Raster(given)


def real_numbers(given: Any) -> NDArray[Any]:
    try:
        if hasattr(given, "iloc"):  # pandas keeps missing values in types of its own.
            given = given.astype(float)
        samples: NDArray[Any] = np.ma.array(given, subok=False)  # type: ignore[no-untyped-call]
    except (TypeError, ValueError) as error:
        raise Error(f"that {type(given).__name__} is not an array of numbers: {error}") from None
    if samples.dtype.kind not in "biuf":
        what = f"an array of {samples.dtype}" if samples.ndim else f"of type {type(given).__name__}"
        raise Error(f"heights and pictures are arrays of real numbers, and this is {what}")
    return samples


def as_texts(attributes: Mapping[Any, Any]) -> dict[bytes, bytes]:
    def text(value: Any) -> str:
        return " ".join(map(str, np.ravel(value))) if isinstance(value, (np.ndarray, list)) else str(value)

    return {os.fsencode(str(name)): os.fsencode(text(value)) for name, value in attributes.items() if value is not None}


def as_array(given: Any) -> _native.Value:
    raster = raster_of(given)
    samples = real_numbers(raster.samples)
    require_room(samples.shape)
    with np.errstate(all="ignore"):
        floats = np.require(np.asarray(samples), np.float32, "A")
    mask = np.ma.getmask(samples)  # type: ignore[no-untyped-call]
    axes = [(os.fsencode(name), coordinates, as_texts(stated)) for name, coordinates, stated in raster.axes or []]
    attributes = [as_texts({**stated, "dtype": samples.dtype.str[1:]}) for stated in raster.attributes]
    return _native.array(floats, (~mask).astype(np.float32) if mask.any() else None, axes, attributes, raster.palette,
                         raster.transform, os.fsencode(raster.crs), raster.control_points, raster.bounds)


def within_bounds(given: Any, bounds: Any, crs: object) -> Raster:
    """An array whose outer edges are `bounds`."""
    raster = raster_of(given)
    edges = np.asarray(real_numbers([] if bounds is None else bounds), dtype=float)
    if edges.shape != (4,) or not np.all(np.isfinite(edges)) or not np.all(edges[:2] < edges[2:]):
        raise Error("bounds takes west, south, east and north, for an array of rows and columns; crs needs it")
    return replace(raster, bounds=edges.tolist(), crs=raster.crs if crs is None else str(crs))


def as_numpy(samples: _native.Samples | NDArray[Any], dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
    """A read-only view, unless `dtype` or `copy` asks for a copy, as in `__array__`."""
    view = np.asarray(samples)
    if copy is False and np.dtype(dtype or view.dtype) != view.dtype:
        raise ValueError(f"the samples are {view.dtype}, and cannot be {dtype} without a copy")
    return view.astype(dtype or view.dtype, copy=bool(copy))
