"""What the rasters of rasterio and xarray say of themselves. The libraries decide what it means."""
import ast
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from . import _native
from ._native import Error

MAX_COUNT = 2 ** 31 - 1  # Along an axis, as the libraries count.
PER_BAND = {"long_name": "long_name", "units": "units", "name": "name", "scales": "scale_factor",
            "offsets": "add_offset"}  # rioxarray gives these as tuples, where the bands differ.


@dataclass
class Raster:
    """Samples with what their source says of them, as core/raster_array.hpp describes it."""

    samples: Any
    transform: Sequence[float] | None = None
    crs: str = ""
    attributes: list[dict[str, Any]] = field(default_factory=lambda: [{}])
    axes: list[tuple[str, Sequence[float], dict[str, Any]]] | None = None  # Name, coordinates and attributes.
    palette: Mapping[int, Sequence[int]] = field(default_factory=dict)
    control_points: list[tuple[float, ...]] = field(default_factory=list)
    bounds: Sequence[float] | None = None


def is_xarray(given: object) -> bool:
    xarray = sys.modules.get("xarray")  # Whoever holds one has imported it.
    return xarray is not None and isinstance(given, (xarray.DataArray, xarray.Dataset))


def is_rasterio(given: object) -> bool:
    return all(hasattr(type(given), name) for name in ("read", "transform", "colorinterp"))


def require_room(shape: tuple[int, ...]) -> None:
    """Before the samples are copied."""
    _native.require_room([min(count, MAX_COUNT) for count in shape])


def from_rasterio(dataset: Any) -> Raster:
    if dataset.closed:
        raise Error(f"{dataset.name} is closed: pass it while it is open, or pass its path")
    has_coordinates = any(re.match("(lat|lon|x|y)(g?itude)?#", tag, re.IGNORECASE) for tag in dataset.tags())
    if dataset.driver == "netCDF" and dataset.transform.is_identity and has_coordinates:
        raise Error(f"rasterio has not placed {dataset.name} by its coordinates; pass its path, or an xarray array")
    require_room((dataset.count, dataset.height, dataset.width))
    attributes = []
    for index, number in enumerate(dataset.indexes):
        tags = {**dataset.tags(), **dataset.tags(number)}
        stated = {"name": dataset.descriptions[index], "units": dataset.units[index],
                  "nodata": dataset.nodatavals[index], "colorinterp": dataset.colorinterp[index].name,
                  "scale_factor": dataset.scales[index], "add_offset": dataset.offsets[index], "driver": dataset.driver,
                  "TIFFTAG_EXTRASAMPLES": dataset.get_tag_item("TIFFTAG_EXTRASAMPLES", "_DEBUG_")}
        attributes.append({**{name: tags.get(name) for name in (*_native.copied_tags, _native.record_attribute)},
                           **dataset.tags(ns="IMAGE_STRUCTURE"), **dataset.tags(number, ns="IMAGE_STRUCTURE"),
                           **{name: value for name, value in stated.items() if value is not None}})
    points, points_crs = dataset.gcps
    crs = dataset.crs or points_crs
    try:
        palette = dataset.colormap(1)
    except ValueError:
        palette = {}
    # NoData and alpha cross as they are stored.
    has_mask = any([flag.name for flag in flags] in (["per_dataset"], []) for flags in dataset.mask_flag_enums)
    samples = dataset.read()
    if has_mask:
        samples = np.ma.array(samples, mask=dataset.read_masks() == 0)  # type: ignore[no-untyped-call]
    series = dataset.tags().get("NETCDF_DIM_EXTRA", "band")
    return Raster(samples, None if dataset.transform.is_identity else dataset.transform.to_gdal(),
                  crs.to_wkt() if crs else "", attributes, [(series, [], {}), ("y", [], {}), ("x", [], {})], palette,
                  [(point.col, point.row, point.x, point.y) for point in points])


def from_xarray(data: Any) -> Raster:
    if hasattr(data, "data_vars"):
        names = [name for name, variable in data.data_vars.items() if variable.ndim >= 2]
        if len(names) != 1:
            raise Error(f"the dataset's rasters are {names}; pass one of them, as in dataset['elevation']")
        data = data.set_coords([name for name in data.data_vars if data[name].ndim == 0])[names[0]]
    # The grid mapping of netCDF files and rioxarray is a coordinate with no dimensions.
    stated = {name: each.attrs[name] for each in data.coords.values() if each.ndim == 0
              for name in ("crs_wkt", "spatial_ref", "crs", "GeoTransform", "gcps") if name in each.attrs}
    stated |= {"name": None if "long_name" in data.attrs and data.ndim > 2 else data.name, **data.attrs}
    stated |= {f"encoding.{name}": value for name, value in data.encoding.items()}
    if "dtype" in data.encoding:
        stated["encoding.dtype"] = np.dtype(data.encoding["dtype"]).str[1:]
    stated |= {f"coordinates.{name}": np.ravel(each)[[0, -1]] for name, each in data.coords.items()
               if each.ndim > 0 and each.size > 0 and name not in data.dims}
    axes = []
    for name in data.dims:
        labels = np.asarray(data[name]) if name in data.coords else np.empty(0)
        if labels.dtype.kind in "OU":
            stated["name"] = tuple(labels)
        axes.append((str(name), labels.astype(float).tolist() if labels.dtype.kind in "iuf" else [], data[name].attrs))
    each_band = {PER_BAND[name]: stated.pop(name) for name in PER_BAND if isinstance(stated.get(name), (tuple, list))}
    attributes = [stated | dict(zip(each_band, values)) for values in zip(*each_band.values())] or [stated]
    points = ast.literal_eval(str(stated.pop("gcps", {}))).get("features", [])
    pins = [(at["properties"]["col"], at["properties"]["row"], *at["geometry"]["coordinates"][:2]) for at in points]
    return Raster(data, attributes=attributes, axes=axes, control_points=pins)


def to_xarray(raster: Raster) -> Any:
    import xarray

    coordinates: dict[str, Any] = {}
    if raster.transform:
        west, x_step, _, north, _, y_step = raster.transform
        rows, columns = (np.arange(count) + 0.5 for count in raster.samples.shape)
        coordinates = {"y": ("y", north + y_step * rows, {"axis": "Y"}),
                       "x": ("x", west + x_step * columns, {"axis": "X"})}
    if raster.crs:
        coordinates["spatial_ref"] = ((), 0, {"crs_wkt": raster.crs})
    data = xarray.DataArray(raster.samples, coordinates, ("y", "x"), "height", raster.attributes[0])
    if raster.crs:
        data.encoding["grid_mapping"] = "spatial_ref"
    return data
