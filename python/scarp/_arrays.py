"""NumPy arrays, and the rasters of xarray and rasterio, as the libraries' arrays."""
import os
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import Error

EAST_NAMES = ("x", "lon", "longitude", "easting")
NORTH_NAMES = ("y", "lat", "latitude", "northing")
DEGREE_NAMES = ("lon", "longitude")
MAX_CHANNELS = 4  # A last axis no longer than this holds a picture's channels, unless the first is as short.
MAX_COUNT = 2 ** 31 - 1  # Along an axis, as the libraries count.
UNEVENNESS = 0.05  # In cells: how far a coordinate may be from an even grid's. Many are stored as float32.
OPAQUE = 255


@dataclass
class Raster:
    """Samples with what their source says of them. The transform is in GDAL's order."""

    samples: Any
    transform: tuple[float, ...] | None = None
    crs: str = ""
    unit: str = ""
    name: str = ""
    nodata: float | None = None
    scale: Any = 1  # These two may have one for each band.
    offset: Any = 0


def is_data_array(given: object) -> bool:
    # Whoever holds one has imported xarray.
    return "xarray" in sys.modules and isinstance(given, (sys.modules["xarray"].DataArray,
                                                          sys.modules["xarray"].Dataset))


def is_rasterio(given: object) -> bool:
    return all(hasattr(type(given), name) for name in ("read", "transform", "colorinterp"))


def is_raster(given: Any) -> bool:
    is_array = hasattr(given, "__array__")
    return is_data_array(given) or is_rasterio(given) or (is_array and np.ndim(given) >= 2)


def require_room(shape: tuple[int, ...]) -> None:
    _native.require_room(*(min(count, MAX_COUNT) for count in shape))


def from_rasterio(dataset: Any) -> Raster:
    if dataset.closed:
        raise Error(f"{dataset.name} is closed: pass it while it is open, or pass its path")
    require_room((dataset.count, dataset.height, dataset.width))
    return Raster(dataset.read(masked=True), None if dataset.transform.is_identity else dataset.transform.to_gdal(),
                  dataset.crs.to_wkt() if dataset.crs else "", dataset.units[0] or "", dataset.descriptions[0] or "",
                  scale=np.reshape(dataset.scales, (-1, 1, 1)), offset=np.reshape(dataset.offsets, (-1, 1, 1)))


def edge_and_step(data: Any, axis: str) -> tuple[float, float]:
    centres = np.asarray(data[axis], dtype=float)
    step = (centres[-1] - centres[0]) / max(len(centres) - 1, 1)
    if not np.all(np.abs(centres - centres[0] - step * np.arange(len(centres))) < UNEVENNESS * abs(step)):
        raise Error(f"the raster's {axis} coordinates are not evenly spaced; interpolate it onto a regular grid")
    return centres[0] - step / 2, step


def crs_of(data: Any, east: str) -> str:
    """From the CF grid mapping that rioxarray and netCDF files keep, or from an attribute."""
    mappings = [coordinate.attrs for coordinate in data.coords.values()] + [data.attrs]
    for mapping in mappings:
        for name in ("crs_wkt", "spatial_ref", "crs"):
            if crs := mapping.get(name):
                return f"EPSG:{crs}" if str(crs).isdigit() else str(crs)
    is_in_degrees = east.lower() in DEGREE_NAMES or str(data[east].attrs.get("units")).startswith("degree")
    return "EPSG:4326" if is_in_degrees else ""


def from_xarray(data: Any) -> Raster:
    if hasattr(data, "data_vars"):
        names = [name for name, variable in data.data_vars.items() if variable.ndim >= 2]
        if len(names) != 1:
            raise Error(f"the dataset's rasters are {names}; pass one of them, as in dataset['elevation']")
        data = data.set_coords([name for name in data.data_vars if data[name].ndim == 0])[names[0]]
    attributes = data.attrs
    raster = Raster(data, unit=str(attributes.get("units", "")), name=str(attributes.get("long_name", data.name or "")),
                    nodata=attributes.get("_FillValue", attributes.get("nodata")),
                    scale=attributes.get("scale_factor", 1), offset=attributes.get("add_offset", 0))
    east, north = (next((axis for axis in data.dims if str(axis).lower() in names), None)
                   for names in (EAST_NAMES, NORTH_NAMES))
    if east is None or north is None:
        return raster
    raster.samples = data = data.transpose(..., north, east)
    if east in data.coords and north in data.coords and data.size > 0:
        steps = {axis: way if data[axis][-1] >= data[axis][0] else -way for axis, way in ((east, 1), (north, -1))}
        raster.samples = data = data.isel({axis: slice(None, None, step) for axis, step in steps.items()})
        (west, x_step), (top, y_step) = edge_and_step(data, east), edge_and_step(data, north)
        raster.transform, raster.crs = (west, x_step, 0, top, 0, y_step), crs_of(data, east)
    return raster


def raster_of(given: object) -> Raster:
    if is_data_array(given):
        return from_xarray(given)
    return from_rasterio(given) if is_rasterio(given) else Raster(given)


def real_numbers(given: object) -> NDArray[Any]:
    try:
        samples = np.asanyarray(given)
    except (TypeError, ValueError) as error:
        raise Error(f"that {type(given).__name__} is not an array of numbers: {error}") from None
    if samples.dtype.kind not in "biuf":
        what = f"an array of {samples.dtype}" if samples.ndim else f"of type {type(given).__name__}"
        raise Error(f"heights and pictures are arrays of real numbers, and this is {what}")
    return samples


def white_level(samples: NDArray[Any]) -> float:
    return 1 if samples.dtype.kind in "bf" else 65535 if samples.dtype == np.uint16 else 255


def as_array(given: Any) -> _native.Value:
    """Masked cells, NaN and infinities become holes."""
    if hasattr(given, "_as_array"):
        return given._as_array()  # type: ignore[no-any-return]
    raster = raster_of(given)
    samples = real_numbers(raster.samples)
    while samples.ndim > 2 and 1 in (samples.shape[0], samples.shape[-1]):
        samples = samples.squeeze(0 if samples.shape[0] == 1 else -1)
    if samples.ndim not in (2, 3):
        raise Error(f"the array's shape is {samples.shape}; a raster has rows and columns, and perhaps bands")
    has_channels = samples.ndim == 3 and samples.shape[2] <= MAX_CHANNELS < samples.shape[0]
    if has_channels:
        samples = np.moveaxis(samples, -1, 0)
    shape = (1, *samples.shape)[-3:]
    require_room(shape)
    is_picture = shape[0] in (3, 4) and (has_channels or samples.dtype == np.uint8)

    stored = np.ma.getdata(samples).reshape(shape)  # type: ignore[no-untyped-call]
    is_scaled = np.any(raster.scale != 1) or np.any(raster.offset != 0)
    with np.errstate(all="ignore"):
        bands = np.array(stored * np.float64(1) * raster.scale + raster.offset if is_scaled else stored,
                         dtype=np.float32, order="C")
    holes = ~np.isfinite(bands) | np.ma.getmask(samples)  # type: ignore[no-untyped-call]
    if raster.nodata is not None:
        holes |= stored == raster.nodata
    bands[holes] = np.nan
    white = white_level(samples) if is_picture else None
    if white:
        alpha = bands[3] * (OPAQUE / white) if shape[0] == 4 else np.float32(OPAQUE)
        bands = np.stack([*bands[:3], np.where(holes.all(axis=0), 0, np.nan_to_num(alpha))], dtype=np.float32)
    return _native.array(bands, white, raster.transform, *map(os.fsencode, (raster.crs, raster.unit, raster.name)))


def as_numpy(samples: _native.Samples | NDArray[Any], dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
    """A read-only view, unless `dtype` or `copy` asks for a copy, as in `__array__`."""
    view = np.asarray(samples)
    if copy is False and np.dtype(dtype or view.dtype) != view.dtype:
        raise ValueError(f"the samples are {view.dtype}, and cannot be {dtype} without a copy")
    return view.astype(dtype or view.dtype, copy=bool(copy))
