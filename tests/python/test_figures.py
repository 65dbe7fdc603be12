"""Features, colormaps and Matplotlib's axes."""
import pickle
import subprocess
import sys
from pathlib import Path

import geopandas
import matplotlib
import numpy as np
import pandas
import pytest
from matplotlib.figure import Figure
from shapely.geometry import LineString, Point, Polygon

import scarp

WEST, SOUTH, EAST, NORTH = 500_000, 5_000_000, 504_000, 5_002_400
PLACES = [(500_550.0, 5_000_650.0), (503_050.0, 5_001_850.0)]
MAP = {"view": {"kind": "map"}, "image": {"size": "200x120", "samples": 1, "dpi": 100}}


@pytest.fixture
def ground(hill):
    return scarp.read(hill, bounds=(WEST, SOUTH, EAST, NORTH), crs=32632)


@pytest.fixture
def stations():
    return geopandas.GeoDataFrame(
        {"name": ['Åre <"1">', None], "depth": np.float32([0.1, 30]), "count": pandas.array([None, 3], "Int64"),
         "day": pandas.to_datetime(["2020-01-02", None]), "ratio": [np.inf, 2.5]},
        geometry=[Point(place) for place in PLACES], crs=32632)


def reds(picture):
    pixels = np.asarray(picture).astype(int)
    return pixels[..., 0] - pixels[..., 1] > 100


def test_points_of_every_kind_are_drawn_as_a_file_of_them_is(ground, stations):
    Path("places.csv").write_text("x,y\n" + "".join(f"{x},{y}\n" for x, y in PLACES))
    wanted = scarp.render(ground, overlay="places.csv", **MAP)
    assert reds(wanted)[87, 27] and reds(wanted)[27, 152]
    degrees = stations.to_crs(4326)
    for given in (stations, degrees, degrees.geometry, list(stations.geometry), stations.unary_union, PLACES,
                  np.array(PLACES), np.array(PLACES).T.copy().T, pandas.DataFrame(PLACES, columns=["x", "y"]),
                  np.array(PLACES, dtype=[("x", float), ("y", float)]), degrees.geometry.__geo_interface__,
                  {"features": stations}, [{"file": PLACES}], [stations[:1], np.array(PLACES[1:])],
                  {"features": list(degrees.geometry), "crs": "EPSG:4326"}):
        assert np.array_equal(reds(scarp.render(ground, overlay=given, **MAP)), reds(wanted)), given


def test_lines_areas_and_fields_are_those_of_a_file(ground, stations):
    hole = [(501_500, 5_001_000), (502_000, 5_001_000), (502_000, 5_001_300)]
    shapes = stations.set_geometry([LineString(PLACES), Polygon([PLACES[0], (503_000, 5_000_500), PLACES[1]], [hole])])
    shapes[["depth", "geometry"]].to_file("shapes.gpkg")
    given, stored = (scarp.render(ground, overlay={"file": file, "label": "depth"}, **MAP)
                     for file in (shapes, "shapes.gpkg"))
    assert np.array_equal(given, stored)
    for field, text in {"name": "Åre &lt;", "depth": ">0.1<", "count": ">3<", "day": ">2020-01-02<"}.items():
        scarp.render(ground, overlay={"features": stations.set_index("count"), "label": field}, **MAP).save("map.svg")
        assert text in Path("map.svg").read_text()


def test_a_recipe_holds_the_digest_of_features_and_no_more(ground, stations):
    picture = scarp.render(ground, overlay=stations, **MAP)
    recipe = picture.recipe
    names = [scarp.render(ground, overlay=each, **MAP).recipe["overlay"][0]["file"]
             for each in (stations.copy(), stations.assign(depth=1), stations.set_crs(25832, allow_override=True))]
    assert recipe["overlay"][0]["file"] == names[0] and len(set(names)) == 3 and "/" not in names[0]
    picture.save("map.png")
    assert names[0].encode() in Path("map.png").read_bytes()
    with pytest.raises(scarp.Error, match="only the digest"):
        scarp.render(recipe, terrain=ground)
    recipe["overlay"][0]["file"] = stations
    assert np.array_equal(scarp.render(recipe, terrain=ground), picture)


def test_bad_features_are_refused_and_missing_ones_are_counted(ground, stations):
    for given, words in ((np.zeros((2, 5)), "column_stack"), (stations[:0], "holds no points"),
                         ({"features": stations, "label": "dept"}, "depth"), (Point(7, 45), "does not overlap"),
                         ([None], "None"), ({"features": object()}, "object")):
        with pytest.raises(scarp.Error, match=words):
            scarp.render(ground, overlay=given, **MAP)
    for given in ([Point(PLACES[0]), None, Point()], [PLACES[0], (np.nan, 1), (1, np.nan)]):
        with pytest.warns(scarp.Note, match="2 features with no place"):
            scarp.render(ground, overlay=given, **MAP)


def test_a_colormap_is_a_ramp():
    def colours(ramp, values, **keys):
        drape = {"array": np.tile(np.repeat(values, 4), (4, 1)), "ramp": ramp, **keys}
        picture = scarp.render(np.zeros((4, 4 * len(values))), drape=drape, view={"kind": "map"},
                               legend={"colours": False},
                               image={"size": f"{4 * len(values)}x4", "layers": ["albedo"]})
        light = picture.albedo[2, 2::4]
        return np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)

    shares = np.array([0, 0.19, 0.21, 0.52, 0.79, 1])
    for name in ("cubehelix", "tab10", "PiYG_r"):
        ramp = matplotlib.colormaps[name]
        assert colours(ramp, shares, range=[0, 1]) == pytest.approx(ramp(shares)[:, :3], abs=0.015)
    maps = matplotlib.colormaps
    for ramp, share in ((maps["PiYG"], 0.5), (maps["PiYG"].resampled(7), 0.5), (maps["turbo"], 0.25)):
        assert colours(ramp, [-1, 0, 3], range=[-1, 3])[1] == pytest.approx(ramp(share)[:3], abs=0.015)
    named = colours(maps["tab10"], [1, 2, 3], categories={1: "a", 2: "b", 3: "c"})
    assert named == pytest.approx(maps["tab10"]([0, 0.5, 1])[:, :3], abs=0.005)
    capped = maps["viridis"].with_extremes(under="red", over="blue")
    assert colours(capped, [-1, 2], range=[0, 1]) == pytest.approx(np.array([[1, 0, 0], [0, 0, 1]]), abs=0.005)


def test_several_rasters_and_a_clip_come_from_memory(ground, hill):
    west = Polygon([(WEST, SOUTH), (WEST + 2000, SOUTH), (WEST + 2000, NORTH), (WEST, NORTH)])
    half = scarp.read(ground, clip=geopandas.GeoSeries([west], crs=32632).to_crs(4326))
    for terrain in (half, pickle.loads(pickle.dumps(half))):
        assert np.isfinite(terrain).sum() == 24 * 20
    ground.save("ground.tif")
    ramps = [matplotlib.colormaps[name] for name in ("tab10", "PuOr", "jet")]
    keys = {"drape": ["ground.tif", *({"array": hill, "ramp": ramp, "opacity": 0.5} for ramp in ramps)],
            "contours": {"array": hill, "levels": [80]}, "legend": {"colours": False}, **MAP}
    picture = scarp.render(half, **keys)
    recipe = picture.recipe
    for table in recipe["drape"][1:]:
        table["array"] = hill
    assert np.array_equal(scarp.render(recipe, terrain=ground, contours=hill), picture)


@pytest.mark.parametrize("keys", [{}, {"legend": {"axes": True, "scale": True}},
                                  {"camera": {"zoom": 1.2}}, {"view": {"kind": "map", "projection": "EPSG:3035"}}])
def test_a_point_plotted_in_axes_lands_on_its_ground(ground, stations, keys):
    keys = {**MAP, "image": {"size": "400x300", "samples": 1, "dpi": 100}, **keys}
    picture = scarp.render(ground, overlay=stations[1:], **keys)
    ax = picture.plot(Figure().add_subplot())
    ax.apply_aspect()
    place = stations.to_crs(picture.crs).geometry[1]
    across, up = ax.transAxes.inverted().transform(ax.transData.transform((place.x, place.y)))
    rows, columns = np.nonzero(reds(picture))
    assert (400 * across, 300 * (1 - up)) == pytest.approx((columns.mean() + 0.5, rows.mean() + 0.5), abs=0.3)
    assert ax.bbox.width / ax.bbox.height == pytest.approx(4 / 3)


def test_only_a_map_has_an_extent(small):
    planet = scarp.render(scarp.read(np.eye(8, 16), domain="sphere"), view={"kind": "map"}, image={"size": "32x16"})
    assert planet.extent == pytest.approx((-180, 180, -90, 90))
    picture = scarp.render("lewis", terrain={"size": 17}, **small)
    ax = picture.plot(Figure().add_subplot())
    assert picture.extent is None and not ax.axison and ax.get_ylim() == (39.5, -0.5)


def test_a_pickled_picture_saves_the_same_files_in_a_process_without_its_data(ground, stations, hill):
    picture = scarp.render(ground, overlay={"features": stations, "label": "name"}, drape=hill, view={"kind": "map"},
                           image={"size": "300x240", "dpi": 100, "layers": ["depth"]})
    script = """if True:
        import pickle, sys
        picture = pickle.load(sys.stdin.buffer)
        for name in "copy.png", "copy.svg":
            picture.save(name)
        assert not {"matplotlib", "pandas", "shapely", "sphinx", "mkdocs"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", script], input=pickle.dumps(picture), check=True)
    for name in ("first.png", "first.svg"):
        picture.save(name)
    for ending in (".png", ".svg", ".depth.exr"):
        assert Path("copy" + ending).read_bytes() == Path("first" + ending).read_bytes()
    copy = pickle.loads(pickle.dumps(picture))
    assert (copy.recipe, copy.extent, copy.crs) == (picture.recipe, picture.extent, "EPSG:32632")


def test_the_water_layer_has_lakes():
    rows, columns = np.mgrid[-16:17, -16:17]
    bowl = np.minimum(np.hypot(rows, columns), 12) * 10 + 100
    lake = scarp.read(bowl, cell_size=30).layer("water", surface={"style": "natural"}, water={"lakes": 1})
    assert lake == pytest.approx(220 - bowl, abs=0.01)
    terrain = scarp.generate("lewis", size=65)
    scarp.convert(terrain, "water.npy", layer="water")
    assert np.array_equal(terrain.layer("water") > 0, np.load("water.npy") > 0) and terrain.layer("water").any()
