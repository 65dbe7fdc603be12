"""Writes the invented data that docs/journal-figures.md draws, into the current folder.

    ./run python docs/images/invented_data.py

It needs rioxarray and netCDF4.
"""
import json
from pathlib import Path

import numpy as np
import rasterio.features
import rasterio.warp
import rioxarray  # noqa: F401
import xarray
from numpy.typing import NDArray

import scarp

Values = NDArray[np.float64]
RANDOM = np.random.default_rng(4)
UTM = "EPSG:32641"
WEST, NORTH, CELL = 610_000, 5_560_000, 25  # Metres.
PLANET_METRES = 6500  # In one unit of the planet's heights.


def between(values: Values, low: float, high: float) -> Values:
    stretched: Values = low + (high - low) * (values - values.min()) / np.ptp(values)
    return stretched


def raster(values: Values, west: float, north: float, cell: float, crs: str, **attributes: str) -> xarray.DataArray:
    rows, columns = values.shape
    places = {"y": north - cell * (np.arange(rows) + 0.5), "x": west + cell * (np.arange(columns) + 0.5)}
    placed: xarray.DataArray = xarray.DataArray(values.astype("f4"), places, attrs=attributes).rio.write_crs(crs)
    return placed


def write_table(file: str, **columns: list[str] | Values) -> None:
    cells = [[cell if isinstance(cell, str) else f"{cell:.4f}" for cell in column] for column in columns.values()]
    Path(file).write_text("".join(",".join(row) + "\n" for row in [list(columns), *zip(*cells)]))


def study_area() -> None:
    ground = scarp.generate("spectral", size="721x481", seed=5, filters=["erosion", "sediment"])
    heights = between(np.array(ground), 900, 3400)
    dem = raster(heights, WEST, NORTH, CELL, UTM)
    dem.rio.to_raster("dem.tif")

    def degrees(east: Values, south: Values) -> Values:
        return np.array(rasterio.warp.transform(UTM, "EPSG:4326", WEST + 1000 * east, NORTH - 1000 * south))

    lon, lat = degrees(np.array([3.2, 6.5, 9.1, 12.4, 14.6, 7.4]), np.array([3.6, 8.9, 4.2, 8.0, 4.9, 2.0]))
    write_table("stations.csv", name=["W1", "G1", "W2", "G2", "S1", "S2"], lon=lon, lat=lat,
                kind=["Weather", "Gauge", "Weather", "Gauge", "Seismometer", "Seismometer"])
    along = np.linspace(0, 1, 80)
    track = degrees(1.5 + 14.5 * along, 7.6 - 1.6 * along + 0.8 * np.sin(7 * along))
    points = "".join(f'<trkpt lon="{x:.6f}" lat="{y:.6f}"/>' for x, y in track.T)
    Path("route.gpx").write_text(f"<gpx><trk><trkseg>{points}</trkseg></trk></gpx>\n")

    smooth = np.array(scarp.read(heights, filters=[{"kind": "blur", "radius": 9}]))
    is_ice = smooth > np.quantile(smooth, 0.76)
    noise = np.array(scarp.generate("spectral", size="721x481", seed=2, hurst=0.5))
    change = np.where(is_ice, 0.055 * (smooth - smooth[is_ice].min()) - 40, np.nan)
    dh = raster(change + between(noise, -7, 7), WEST, NORTH, CELL, UTM, long_name="Elevation change", units="m")
    xarray.Dataset({"dh": dh, "error": abs(dh) / 10}).to_netcdf("change.nc")
    shapes = rasterio.features.shapes(is_ice.astype("u1"), is_ice, transform=dem.rio.transform())
    outlines = [{"type": "Feature", "properties": {}, "geometry": rasterio.warp.transform_geom(UTM, "EPSG:4326", shape)}
                for shape, _ in shapes]
    Path("glaciers.geojson").write_text(json.dumps({"type": "FeatureCollection", "features": outlines}))


def planet() -> None:
    heights = PLANET_METRES * np.array(scarp.generate("plates", size=1440, seed=3))
    raster(heights, -180, 90, 0.25, "EPSG:4326").rio.to_raster("world.tif")
    weather = np.array(scarp.generate("simplex", domain="sphere", size=360, seed=8, octaves=3))
    polar = np.sin(np.radians(np.linspace(89.5, -89.5, 180)))[:, None]
    warming = between(weather, -1.8, 2.4) + 2.6 * np.maximum(polar, 0) ** 4
    raster(warming, -180, 90, 1, "EPSG:4326", long_name="Temperature anomaly", units="°C").to_dataset(
        name="anomaly").to_netcdf("climate.nc")


def trench() -> None:
    west, south, east, north = -167, -18, -141, 8
    floor = PLANET_METRES * np.array(scarp.generate("plates", size=721, seed=3, crop=[west, south, east, north]))
    cell = (east - west) / floor.shape[1]
    raster(floor, west, north, cell, "EPSG:4326").rio.to_raster("seafloor.tif")
    count = 260
    rows = RANDOM.integers(15, len(floor) - 15, count)
    inland = RANDOM.gamma(2, 1.1, count)  # Degrees. The slab dips to the west.
    lon = west + cell * floor[rows].argmin(axis=1) - inland
    write_table("quakes.csv", lon=lon, lat=north - cell * rows, depth=60 * inland * RANDOM.uniform(0.8, 1.2, count),
                magnitude=4.5 + RANDOM.exponential(0.6, count))


if __name__ == "__main__":
    study_area()
    planet()
    trench()
