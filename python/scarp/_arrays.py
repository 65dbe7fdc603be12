"""Arrays of every kind as the libraries' arrays, and the libraries' samples as NumPy's."""
import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import Error
from ._places import Raster, from_rasterio, from_xarray, is_rasterio, is_xarray, require_room

MAX_CHANNELS = 4  # A last axis no longer than this holds a picture's channels, unless the first is as short.
OPAQUE = 255
BRIGHTEST_FLOAT = 2  # A picture of floats that passes this runs to 255, and not to 1.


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


def white_level(kind: np.dtype[Any], bands: NDArray[np.float32]) -> float:
    if kind.kind in "bf" and not np.any(bands > BRIGHTEST_FLOAT):
        return 1
    return 65535 if kind == np.uint16 else 255


def as_array(given: Any) -> _native.Value:
    """Masked cells, NaN and infinities become holes."""
    raster = raster_of(given)
    samples = real_numbers(raster.samples)
    while samples.ndim > 2 and 1 in (samples.shape[0], samples.shape[-1]):
        samples = samples.squeeze(0 if samples.shape[0] == 1 else -1)
    if samples.ndim not in (2, 3):
        raise Error(f"the array's shape is {samples.shape}; a raster has rows and columns, and perhaps bands")
    has_channels = samples.ndim == 3 and samples.shape[2] <= MAX_CHANNELS < samples.shape[0]
    if has_channels:
        samples = samples.transpose(2, 0, 1)
    shape = (1, *samples.shape)[-3:]
    require_room(shape)

    stored = np.asarray(samples).reshape(shape)
    is_scaled = np.any(raster.scale != 1) or np.any(raster.offset != 0)
    with np.errstate(all="ignore"):
        bands = np.array(stored.astype(float) * raster.scale + raster.offset if is_scaled else stored,
                         dtype=np.float32, order="C")
    holes = ~np.isfinite(bands) | np.ma.getmask(samples)  # type: ignore[no-untyped-call]
    if raster.nodata is not None:
        holes |= stored == raster.nodata
    bands[holes] = np.nan

    white = None
    if shape[0] in (3, 4) and (has_channels or samples.dtype == np.uint8):
        white = white_level(samples.dtype, bands)
        alpha = bands[3] * (OPAQUE / white) if shape[0] == 4 else np.float32(OPAQUE)
        bands = np.stack([*bands[:3], np.where(holes.all(axis=0), 0, np.nan_to_num(alpha))], dtype=np.float32)
    texts = [os.fsencode(text) for text in (raster.crs, raster.unit, raster.name, raster.record)]
    return _native.array(bands, white, raster.transform, *texts)


def within_bounds(given: Any, bounds: Any, crs: object) -> Raster:
    """An array whose outer edges are `bounds`."""
    raster = raster_of(given)
    edges = np.asarray(real_numbers([] if bounds is None else bounds), dtype=float)
    shape = real_numbers(raster.samples).squeeze().shape
    if edges.shape != (4,) or not np.all(edges[:2] < edges[2:]) or len(shape) != 2 or 0 in shape:
        raise Error("bounds takes west, south, east and north, for an array of rows and columns; crs needs it")
    west, south, east, north = edges
    raster.transform = (west, (east - west) / shape[1], 0, north, 0, (south - north) / shape[0])
    raster.crs = raster.crs if crs is None else f"EPSG:{crs}" if isinstance(crs, int) else str(crs)
    return raster


def as_numpy(samples: _native.Samples | NDArray[Any], dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
    """A read-only view, unless `dtype` or `copy` asks for a copy, as in `__array__`."""
    view = np.asarray(samples)
    if copy is False and np.dtype(dtype or view.dtype) != view.dtype:
        raise ValueError(f"the samples are {view.dtype}, and cannot be {dtype} without a copy")
    return view.astype(dtype or view.dtype, copy=bool(copy))
