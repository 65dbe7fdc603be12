"""What the rasters of rasterio and xarray say of their samples, and of where they lie."""
import os
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _native
from ._native import Error
from ._notes import note

EAST_NAMES = ("x", "lon", "longitude", "easting")
NORTH_NAMES = ("y", "lat", "latitude", "northing")
DEGREE_NAMES = ("lon", "longitude")
NODATA_NAMES = ("_FillValue", "missing_value", "nodata")
UNEVENNESS = 0.15  # In cells: how far a coordinate may be from an even grid's. Many are rounded.
KILOMETRE = 1000
MAX_COUNT = 2 ** 31 - 1  # Along an axis, as the libraries count.


@dataclass
class Raster:
    """Samples with what their source says of them. The transform is in GDAL's order."""

    samples: Any
    transform: tuple[float, ...] | None = None
    crs: str = ""
    unit: str = ""
    record: str = ""  # Scarp's own, of a terrain that it wrote.
    name: str = ""
    nodata: float | None = None
    scale: Any = 1  # These two may have one for each band.
    offset: Any = 0


def is_xarray(given: object) -> bool:
    xarray = sys.modules.get("xarray")  # Whoever holds one has imported it.
    return xarray is not None and isinstance(given, (xarray.DataArray, xarray.Dataset))


def is_rasterio(given: object) -> bool:
    return all(hasattr(type(given), name) for name in ("read", "transform", "colorinterp"))


def require_room(shape: tuple[int, ...]) -> None:
    """For bands, rows and columns, before they are copied."""
    _native.require_room(*(min(count, MAX_COUNT) for count in shape))


def from_rasterio(dataset: Any) -> Raster:
    if dataset.closed:
        raise Error(f"{dataset.name} is closed: pass it while it is open, or pass its path")
    require_room((dataset.count, dataset.height, dataset.width))
    return Raster(dataset.read(masked=True), None if dataset.transform.is_identity else dataset.transform.to_gdal(),
                  dataset.crs.to_wkt() if dataset.crs else "", dataset.units[0] or "",
                  dataset.tags().get(_native.record_attribute, ""), dataset.descriptions[0] or "",
                  scale=np.reshape(dataset.scales, (-1, 1, 1)), offset=np.reshape(dataset.offsets, (-1, 1, 1)))


def stated(data: Any, *names: str) -> str:
    """An attribute of the array, or of the CF grid mapping that rioxarray and netCDF files keep with it."""
    mappings = [coordinate.attrs for coordinate in data.coords.values()] + [data.attrs]
    return next((str(mapping[name]) for mapping in mappings for name in names if mapping.get(name)), "")


def edge_and_step(centres: Any, axis: str) -> tuple[float, float]:
    step = (centres[-1] - centres[0]) / max(len(centres) - 1, 1)
    if not np.all(np.abs(centres - centres[0] - step * np.arange(len(centres))) < UNEVENNESS * abs(step)):
        raise Error(f"the raster's {axis} coordinates are not evenly spaced; interpolate it onto a regular grid")
    return centres[0] - step / 2, step


def place(raster: Raster, east: str, north: str) -> None:
    """Turns a DataArray's samples north-up, and gives them its coordinates."""
    data = raster.samples
    x, y = (np.asarray(data[axis], dtype=float) for axis in (east, north))
    unit = str(data[east].attrs.get("units", ""))
    crs = stated(data, "crs_wkt", "spatial_ref", "crs")
    if not crs and "grid_mapping" in data.attrs:
        note('the raster has lost its coordinate system; open its file with decode_coords="all"')
    if not crs and (east.lower() in DEGREE_NAMES or unit.startswith("degree")):
        x, crs = np.unwrap(x, period=360), "EPSG:4326"
    (west, x_step), (top, y_step) = edge_and_step(x, east), edge_and_step(y, north)

    # rioxarray numbers the pixels of a file that has no place, from its top.
    is_unplaced = [float(term) for term in stated(data, "GeoTransform").split()] == [0, 1, 0, 0, 0, 1]
    if not crs and not unit and (is_unplaced or x_step == y_step == 1):
        return
    metres = _native.metres_in(os.fsencode(unit))
    scale = metres if metres and (not crs or metres == KILOMETRE) else 1
    if metres and not crs:
        crs = 'LOCAL_CS["unknown",UNIT["metre",1]]'
    if x_step < 0:
        west, x_step, data = west + x_step * len(x), -x_step, data[..., ::-1]
    if y_step > 0:
        top, y_step, data = top + y_step * len(y), -y_step, data[..., ::-1, :]
    raster.samples, raster.crs = data, f"EPSG:{crs}" if crs.isdigit() else crs
    raster.transform = tuple(scale * term for term in (west, x_step, 0, top, 0, y_step))


def from_xarray(data: Any) -> Raster:
    if hasattr(data, "data_vars"):
        names = [name for name, variable in data.data_vars.items() if variable.ndim >= 2]
        if len(names) != 1:
            raise Error(f"the dataset's rasters are {names}; pass one of them, as in dataset['elevation']")
        data = data.set_coords([name for name in data.data_vars if data[name].ndim == 0])[names[0]]
    attributes = data.attrs
    raster = Raster(data, unit=str(attributes.get("units", "")), record=stated(data, _native.record_attribute),
                    name=str(attributes.get("long_name", data.name or "")),
                    nodata=next((attributes[name] for name in NODATA_NAMES if name in attributes), None),
                    scale=attributes.get("scale_factor", 1), offset=attributes.get("add_offset", 0))
    east, north = (next((axis for axis in data.dims if str(axis).lower() in names), None)
                   for names in (EAST_NAMES, NORTH_NAMES))
    if east and north:
        raster.samples = data.transpose(..., north, east)
    if east in data.coords and north in data.coords and data.size > 0:
        place(raster, str(east), str(north))
    elif stated(data, "crs_wkt") or any(set(each.dims) & set(data.dims[-2:]) for each in data.coords.values()):
        note("the raster has no coordinates along dimensions named x and y, or lon and lat, so it is read with no "
             "place, and with its first row north")
    return raster


def to_xarray(raster: Raster) -> Any:
    import xarray

    attributes = {_native.record_attribute: raster.record, **({"units": raster.unit} if raster.unit else {})}
    coordinates: dict[str, Any] = {}
    if raster.transform:
        west, x_step, _, north, _, y_step = raster.transform
        rows, columns = (np.arange(count) + 0.5 for count in raster.samples.shape)
        coordinates = {"y": ("y", north + y_step * rows, {"axis": "Y"}),
                       "x": ("x", west + x_step * columns, {"axis": "X"})}
    if raster.crs:
        coordinates["spatial_ref"] = ((), 0, {"crs_wkt": raster.crs})
    data = xarray.DataArray(raster.samples, coordinates, ("y", "x"), "height", attributes)
    if raster.crs:
        data.encoding["grid_mapping"] = "spatial_ref"
    return data
