"""Heights in and out, and their place."""
import pickle

import numpy as np
import pytest
import rasterio
import rioxarray
import xarray

import scarp

WEST, NORTH, CELL = 500_000, 5_200_000, 30
BOUNDS = (WEST, NORTH - 24 * CELL, WEST + 40 * CELL, NORTH)


def write_placed(heights, **more):
    with rasterio.open("placed.tif", "w", driver="GTiff", width=40, height=24, count=1, dtype=heights.dtype,
                       crs="EPSG:32632", transform=rasterio.Affine(CELL, 0, WEST, 0, -CELL, NORTH), **more) as file:
        file.write(heights, 1)


def test_a_seed_gives_the_programs_bits(command):
    command("generate", "lewis", "--size", "65x33", "--seed", 7, "--hurst", 0.7, "-o", "heights.npy")
    heights = np.asarray(scarp.generate("lewis", size="65x33", seed=np.int16(7), hurst=np.float32(0.7)))
    assert heights.dtype == np.float32
    assert heights.tobytes() == np.load("heights.npy").tobytes()


def test_a_view_is_read_only_and_outlives_its_terrain(hill):
    view = np.asarray(scarp.read(hill))
    scarp.read(0 * hill)
    np.testing.assert_array_equal(view, hill)
    with pytest.raises(ValueError):
        view[0, 0] = 1


def test_later_changes_to_an_array_do_not_reach_its_terrain(hill):
    given = hill.astype(np.float32)
    terrain = scarp.read(given)
    given[:] = 0
    np.array(terrain)[:] = 0
    np.testing.assert_array_equal(terrain, hill)


@pytest.mark.parametrize("kind", ["i1", "u1", "<i2", ">i2", "u4", "i8", "u8", "f2", "f4", ">f4", "f8", "g"])
def test_any_real_type(hill, kind):
    np.testing.assert_array_equal(scarp.read(hill.astype(kind)), hill)


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
@pytest.mark.parametrize("view", [np.asfortranarray, np.transpose, np.flipud, np.fliplr, lambda a: a[::2, 1::3],
                                  lambda a: np.broadcast_to(a[0], a.shape), lambda a: a.tolist(), lambda a: a > 80,
                                  np.asmatrix])
def test_any_stride(hill, view):
    np.testing.assert_array_equal(scarp.read(view(hill)), view(hill))


def test_axes_of_one_are_dropped(hill):
    for given in (hill[None], hill[..., None], hill[None, ..., None]):
        np.testing.assert_array_equal(scarp.read(given), hill)


def test_masked_cells_and_what_is_no_float_are_holes(hill):
    given = np.ma.masked_array(hill.astype(float), hill == 100)
    given[0, :3] = np.nan, np.inf, -1e300
    assert np.argwhere(np.isnan(scarp.read(given))).tolist() == [[0, 0], [0, 1], [0, 2], [5, 30]]
    assert scarp.measure(np.ma.masked_equal(hill, 100)).missing == 1
    assert scarp.measure(list(np.ma.masked_equal(hill, 100))).missing == 1
    assert scarp.measure(hill, nodata=100).max == 99
    assert scarp.measure(given, holes="fill").missing == 0


def test_a_plane_has_its_slope():
    terrain = scarp.read(np.tile(30.0 * np.arange(20), (10, 1)), cell_size=30)
    np.testing.assert_allclose(terrain.layer("slope"), 45, atol=1e-4)
    assert scarp.read(terrain, sea_level=3).cell_size == (30, 30)


def test_web_tiles_decode_from_colours():
    colours = np.full((8, 8, 3), [128, 10, 64], np.uint8)
    np.testing.assert_array_equal(scarp.read(colours, encoding="terrarium"), 10.25)


@pytest.mark.parametrize("source", [
    lambda: "placed.tif", lambda: rasterio.open("placed.tif"), lambda: rioxarray.open_rasterio("placed.tif"),
    lambda: rioxarray.open_rasterio("placed.tif", masked=True).to_dataset(name="dem"),
    lambda: rioxarray.open_rasterio("placed.tif")[0, ::-1, ::-1].T, lambda: scarp.read("placed.tif").to_xarray(),
    lambda: scarp.read("placed.tif").to_xarray().to_netcdf("placed.nc") or "placed.nc",
    lambda: scarp.read(np.asarray(scarp.read("placed.tif")), bounds=BOUNDS, crs=32632)])
def test_a_raster_keeps_its_place_and_holes(hill, source):
    hill[20, 3] = -9999
    write_placed(hill.astype(np.int16), nodata=-9999)
    terrain = scarp.read(source())
    np.testing.assert_array_equal(terrain, np.where(hill < 0, np.nan, hill))
    assert (terrain.crs, terrain.bounds) == ("EPSG:32632", pytest.approx(BOUNDS, abs=1e-6))
    assert scarp.measure(source()).summit == {"x": pytest.approx(WEST + 30.5 * CELL, abs=1e-6),
                                              "y": pytest.approx(NORTH - 5.5 * CELL, abs=1e-6), "height": 100}
    terrain.save("again.tif")
    scarp.render(source(), view={"kind": "map"}, image={"size": "80x48", "samples": 1}).save("map.tif")
    for name in ("again.tif", "map.tif"):
        with rasterio.open(name) as file:
            assert (file.crs.to_epsg(), tuple(file.bounds)) == (32632, pytest.approx(BOUNDS, abs=1e-3))


def test_packed_feet_are_unpacked(hill):
    write_placed(hill.astype(np.int16))
    with rasterio.open("placed.tif", "r+") as file:
        file.scales, file.offsets, file.units = [0.5], [1000], ["ft"]
    for source in (rasterio.open("placed.tif"), rioxarray.open_rasterio("placed.tif")):
        terrain = scarp.read(source)
        np.testing.assert_array_equal(terrain, 1000 + hill / 2)
        assert (terrain.unit, terrain.cell_size) == ("ft", pytest.approx([CELL / 0.3048] * 2, rel=1e-3))


def test_latitudes_that_rise_round_the_globe_make_a_sphere_with_north_up():
    latitudes, longitudes = np.arange(-85, 90, 10), np.arange(5, 360, 10)
    terrain = scarp.read(xarray.DataArray(latitudes[:, None] + 1000 * (longitudes > 180),
                                          {"lat": latitudes, "lon": longitudes}, ("lat", "lon")))
    assert terrain.domain == "sphere"
    assert np.asarray(terrain)[0, [0, -1]].tolist() == [1085, 85]


@pytest.mark.parametrize("make", [
    lambda: scarp.generate("hexagon", size=33), lambda: scarp.generate("faults", size=32),
    lambda: scarp.generate("faults", size=33, crop=(170, -20, -160, 10)),
    lambda: scarp.read(np.eye(9), cell_size=(20, 30), sea_level=0.5)])
def test_a_terrain_comes_back_whole_from_xarray_and_from_a_pickle(make):
    terrain = make()
    pickled = pickle.loads(pickle.dumps(terrain))
    for again in (scarp.read(terrain.to_xarray()), pickled):
        assert scarp.measure(again) == scarp.measure(terrain)
    tables = {"view": {"kind": "wireframe" if terrain.domain == "plane" else "map"}, "image": {"size": 60}}
    np.testing.assert_array_equal(scarp.render(pickled, **tables), scarp.render(terrain, **tables))


@pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
def test_pixel_numbers_are_no_place_and_kilometres_are_a_scale(hill):
    with rasterio.open("bare.tif", "w", driver="GTiff", width=40, height=24, count=1, dtype="int16") as file:
        file.write(hill.astype(np.int16), 1)
    bare = scarp.read(rioxarray.open_rasterio("bare.tif")[:, ::2])
    np.testing.assert_array_equal(bare, hill[::2])
    assert bare.cell_size is None
    axes = {name: (name, np.arange(count), {"units": "km"}) for name, count in (("y", 24), ("x", 40))}
    scaled = scarp.read(xarray.DataArray(hill, axes, ("y", "x")))
    np.testing.assert_array_equal(scaled, hill[::-1])
    assert scaled.cell_size == (1000, 1000)
    with pytest.warns(scarp.Note, match="no place"):
        scarp.read(xarray.DataArray(hill, {"rlat": np.arange(24)}, ("rlat", "rlon")))


def test_grids_that_are_not_in_order_or_are_rotated_are_refused(hill):
    with pytest.raises(scarp.Error, match="x coordinates neither rise nor fall"):
        scarp.read(xarray.DataArray(hill, {"y": np.arange(24), "x": (np.arange(40) - 9) ** 2}, ("y", "x")))
    write_placed(hill.astype(np.int16))
    with rasterio.open("placed.tif", "r+") as file:
        file.transform *= rasterio.Affine.rotation(20)
        with pytest.raises(scarp.Error, match="rotated"):
            scarp.read(file)
    with pytest.raises(scarp.Error, match="closed"):
        scarp.read(file)
