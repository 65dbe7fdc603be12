"""One random placed raster, saved in many ways and handed over by every route, reads the same."""
import warnings

import numpy as np
import pytest
import rasterio
import rioxarray
import xarray
from rasterio.control import GroundControlPoint
from rasterio.enums import ColorInterp

import scarp

pytestmark = [pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")]
ROUTES = {"path": str, "rasterio": rasterio.open, "rioxarray": rioxarray.open_rasterio,
          "masked rioxarray": lambda name: rioxarray.open_rasterio(name, mask_and_scale=True)}


class Survey:
    def __init__(self, seed):
        self.random = np.random.default_rng(seed)
        self.shape = rows, columns = tuple(map(int, self.random.integers(9, 20, 2)))
        west, north, step = 10 * self.random.integers([40_000, 500_000, 1], [60_000, 510_000, 9])
        self.grid = rasterio.Affine(step, 0, west, 0, -step, north)
        self.bounds = (west, north - step * rows, west + step * columns, north)
        self.holes = self.random.random(self.shape) < 0.1
        self.holes[1, 2] = True
        self.ground = scarp.read(np.zeros((rows, columns + 3)), bounds=(west - 3 * step, *self.bounds[1:]), crs=32632)

    def save(self, name, bands, kind, then=None, **profile):
        bands = np.reshape(bands, (-1, *self.shape)).astype(kind)
        profile = {"transform": self.grid, "crs": "EPSG:32632", **profile}
        with rasterio.open(name, "w", driver="GTiff", height=self.shape[0], width=self.shape[1], count=len(bands),
                           dtype=kind, **profile) as file:
            for setting, value in (then or {}).items():
                getattr(file, setting)(*value) if setting.startswith("write") else setattr(file, setting, value)
            file.write(bands)
        return name

    def drawn(self, drape):
        return np.array(scarp.render(self.ground, drape=drape, view={"kind": "map", "shading": 0}, quality="draft",
                                     legend={"colours": False}, image={"size": 44, "samples": 1}), int)


def by_routes(files):
    for name, routes in files.items():
        yield from ((f"{name} by {route}", ROUTES[route](name)) for route in routes or ROUTES)


@pytest.mark.parametrize("seed", [1, 2])
def test_heights_and_values(seed):
    warnings.filterwarnings("ignore", ".*(mark voids|holds depths)", scarp.Note)
    survey = Survey(seed)
    heights = np.where(survey.holes, np.nan, survey.random.integers(600, 2000, survey.shape) / 2)
    marked = lambda mark, values=heights: np.where(survey.holes, mark, values)  # noqa: E731
    west, south, east, north = survey.bounds
    corners = [GroundControlPoint(row, column, *(survey.grid * (column, row))) for row in (0, 7) for column in (0, 5)]
    files = {
        survey.save("nodata.tif", marked(5), "float64", nodata=5): None,
        survey.save("undeclared.tif", marked(-9999), "float32"): None,
        survey.save("packed.tif", marked(-32768, 2 * heights - 200), "int16", {"scales": [0.5], "offsets": [100]},
                    nodata=-32768): None,
        survey.save("south-up.tif", heights[::-1], "float32",
                    transform=rasterio.Affine(survey.grid.a, 0, west, 0, survey.grid.a, south)): None,
        survey.save("points.tif", heights, "float32", transform=None, gcps=corners): None,
        survey.save("mask.tif", marked(7), "float32", {"write_mask": [~survey.holes]}):
            ["path", "rasterio", "masked rioxarray"],
        survey.save("alpha.tif", [marked(7), marked(0, 255)], "float32",
                    {"colorinterp": [ColorInterp.gray, ColorInterp.alpha]}): ["path", "rasterio"]}
    sources = dict(by_routes(files))
    plain = rioxarray.open_rasterio("nodata.tif", masked=True)[0].rename("z").drop_vars("band")
    in_km = plain.assign_coords({axis: (axis, plain[axis].data / 1000, {"units": "km"}) for axis in "xy"})
    for name, data in {"plain": plain, "x-first": plain.T, "reversed": plain[::-1, ::-1], "km": in_km,
                       "timed": plain.expand_dims(time=[0])}.items():
        data.to_netcdf(f"{name}.nc")
        sources |= {name: data, f"{name}.nc": f"{name}.nc",
                    f"{name}.nc by xarray": xarray.open_dataset(f"{name}.nc", decode_coords="all")}
    picture = survey.drawn(scarp.read(heights, bounds=survey.bounds, crs=32632))
    for name, source in sources.items():
        terrain = scarp.read(source)
        np.testing.assert_array_equal(terrain, heights, name)
        assert (terrain.crs, terrain.bounds) == ("EPSG:32632", pytest.approx(survey.bounds, abs=1e-4)), name
        np.testing.assert_allclose(survey.drawn(source), picture, atol=1, err_msg=name)
    depths = (-plain).assign_attrs(positive="down")
    depths.to_netcdf("depths.nc")
    depths.rio.to_raster("depths.tif")
    for source in depths, "depths.nc", *(source for _, source in by_routes({"depths.tif": None})):
        np.testing.assert_array_equal(scarp.read(source), heights)


@pytest.mark.parametrize("seed", [1, 2])
def test_pictures(seed):
    survey = Survey(seed)
    palette = survey.random.integers(0, 255, (31, 4))
    palette[::2, 0] = palette[:, 3] = 255
    palette[30] = 255, 255, 255, 0
    codes = np.where(survey.holes, 30, survey.random.integers(0, 30, survey.shape))
    rgba = palette[codes].transpose(2, 0, 1)
    roles = [ColorInterp[name] for name in ("blue", "green", "red", "undefined", "alpha")]
    files = {
        survey.save("rgba.tif", rgba, "uint8"): None,
        survey.save("collar.tif", rgba[:3], "uint8", nodata=255): None,
        survey.save("floats.tif", np.where(survey.holes, np.nan, rgba[:3]), "float32"): None,
        survey.save("sensor.tif", np.rint(rgba[:3] * 4095.0 / 255), "uint16", nodata=4095): None,
        survey.save("named.tif", rgba[2::-1], "uint8", {"descriptions": ["blue", "green", "red"]}, nodata=255): None,
        survey.save("roles.tif", rgba[[2, 1, 0, 0, 3]], "uint8", {"colorinterp": roles}): ["path", "rasterio"],
        survey.save("palette.tif", codes, "uint8", {"write_colormap": [1, dict(enumerate(map(tuple, palette)))]},
                    nodata=30): ["path", "rasterio"]}
    picture = survey.drawn("rgba.tif")
    sources = {**dict(by_routes(files)), "channels last": rioxarray.open_rasterio("rgba.tif").transpose("y", "x", ...)}
    for name, source in sources.items():
        np.testing.assert_allclose(survey.drawn(source), picture, atol=1, err_msg=name)
    np.save("bare.npy", rgba.astype("u1"))
    bare = survey.drawn("bare.npy")
    for source in rgba.astype("u1"), rgba.transpose(1, 2, 0) / 255, rasterio.open("collar.tif").read(masked=True):
        np.testing.assert_allclose(survey.drawn(source), bare, atol=1)


@pytest.mark.parametrize("route", [lambda data: data, lambda data: data.to_netcdf("data.nc") or "data.nc"])
def test_coordinates_of_every_kind(route, hill):
    latitudes, longitudes = 60 - np.arange(24) ** 1.3 / 10, 200 + np.arange(40) / 4
    uneven = xarray.DataArray(np.tile(100 * latitudes, (40, 1)), {"lon": longitudes, "lat": latitudes}, name="z")
    terrain = scarp.read(route(uneven))
    west, south, east, north = terrain.bounds
    assert (west, east, terrain.crs) == (-160.125, -150.125, "EPSG:4326")
    centres = north + (south - north) * (np.arange(terrain.shape[0]) + 0.5) / terrain.shape[0]
    np.testing.assert_allclose(np.asarray(terrain)[:, 7], 100 * centres, atol=1e-3)
    bare = xarray.DataArray(hill.astype("f4"), dims=("y", "x"), name="z")
    for unplaced in bare, bare.T, bare.assign_coords(y=np.arange(24.0), x=np.arange(40.0)):
        terrain = scarp.read(route(unplaced))
        np.testing.assert_array_equal(terrain, hill)
        assert terrain.cell_size is None
    curved = bare[::-1].assign_coords(lat=(("y", "x"), np.add.outer(np.arange(24.0), np.arange(40) / 9)))
    with pytest.warns(scarp.Note, match="no place"):
        np.testing.assert_array_equal(scarp.read(route(curved)), hill)
