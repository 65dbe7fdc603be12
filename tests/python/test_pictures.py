"""Pictures, and the truth of their recipes."""
import hashlib
import os
from pathlib import Path

import numpy as np
import pytest
import rasterio

import scarp

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")

FLAT_MAP = {"view": {"kind": "map", "shading": 0}, "image": {"size": "40x24", "samples": 1}}


def pixels_in(name):
    with rasterio.open(name) as file:
        return np.moveaxis(file.read(), 0, -1)


def test_a_picture_has_the_programs_bytes(command, small):
    command("render", "lewis", "--quality", "draft", "-o", "theirs.png", *(f"--set={key}" for key in (
        "terrain.size=33", "image.size=60x40", "image.samples=2", "sun.elevation=12", "camera.look_at=[0, 0, 0.1]")))
    tables = {"sun": {"elevation": 12}, "camera": {"look_at": np.array([0, 0, 0.1])}, **small}
    for picture in (scarp.render(scarp.generate("lewis", size=33), **tables),
                    scarp.render("lewis", terrain={"size": 33}, **tables)):
        picture.save("ours.png")
        assert Path("ours.png").read_bytes() == Path("theirs.png").read_bytes() == picture._repr_png_()
        np.testing.assert_array_equal(picture, pixels_in("theirs.png"))
        np.testing.assert_array_equal(scarp.render(picture.recipe), picture)


def test_an_array_is_drawn_as_its_file_is(hill, small):
    np.save("hill.npy", hill)
    np.testing.assert_array_equal(scarp.render(hill, **small), scarp.render(Path("hill.npy"), **small))


def test_holes_are_transparent(hill):
    picture = scarp.render(np.ma.masked_greater(hill, 95), view={"kind": "map"},
                           image={"size": "40x24", "background": "transparent"})
    assert picture.shape == (24, 40, 4)
    assert np.asarray(picture)[[5, 20], [30, 5], 3].tolist() == [0, 255]


def test_level_clay_has_lamberts_radiance():
    picture = scarp.render(np.zeros((9, 9)), view={"base": "none"}, camera={"elevation": 90, "zoom": 3},
                           surface={"style": "clay", "albedo": 0.5}, sky={"model": "uniform", "radiance": 0},
                           sun={"elevation": 30, "irradiance": 2, "angle": 0},
                           image={"size": 8, "layers": ["normal"]})
    np.testing.assert_allclose(picture.radiance[..., :3], 0.5 / np.pi, rtol=1e-3)
    np.testing.assert_allclose(picture.normal[4, 4], [0, 0, 1], atol=1e-5)
    with pytest.raises(scarp.Error, match="layers"):
        picture.depth


def test_a_picture_of_an_array_records_its_digest(command, hill, small):
    picture = scarp.render(hill, **small)
    digest = "40x24 " + hashlib.sha1(hill.astype("<f4").tobytes()).hexdigest()[:16]
    assert picture.recipe["terrain"]["array"] == digest
    picture.save("hill.png")
    assert digest in command("reproduce", "hill.png", "-o", "again.png", status=2).stderr

    np.save("hill.npy", hill)
    assert not command("reproduce", "hill.png", "--set", "terrain.file=hill.npy", "-qo", "again.png").stderr
    np.testing.assert_array_equal(pixels_in("again.png"), picture)
    np.save("hill.npy", hill + 1)
    assert "will differ" in command("reproduce", "hill.png", "--set", "terrain.file=hill.npy", "-o", "a.png").stderr


def test_a_recipe_takes_its_arrays_back_and_tells_others_apart(hill, small):
    picture = scarp.render(hill, drape={"array": -hill, "ramp": "magma"}, **small)
    np.testing.assert_array_equal(scarp.render(picture.recipe, terrain=hill, drape=-hill), picture)
    with pytest.warns(scarp.Note, match="terrain.array is not"):
        scarp.render(picture.recipe, terrain=hill + 1, drape=-hill)
    placed = scarp.read(hill, bounds=(0, 0, 400, 240))
    assert scarp.render(placed, **small).recipe["terrain"]["array"] == picture.recipe["terrain"]["array"] + " placed"


def test_an_array_can_be_piped(hill):
    np.save("hill.npy", hill)
    piped = (scarp.generate("piped-simplex", domain="plane", size=33, input=given) for given in (hill, "hill.npy"))
    np.testing.assert_array_equal(*piped)


@pytest.mark.parametrize("spoil", [os.remove, lambda name: np.save(name, np.ones((5, 5)))])
def test_a_terrain_outlives_its_file_and_its_recipe_says_so(hill, small, spoil):
    np.save("hill.npy", hill)
    terrain = scarp.read("hill.npy", cell_size=10)
    before = scarp.render(terrain, **small)
    assert before.recipe["terrain"]["file"] == "hill.npy"
    spoil("hill.npy")
    after = scarp.render(terrain, **small)
    np.testing.assert_array_equal(after, before)
    for picture in (before, after):
        assert b'array = "40x24 ' in picture._repr_png_()
        assert "file" not in picture.recipe["terrain"]


@pytest.mark.parametrize("kind, white", [("u1", 255), ("u2", 65535), ("i8", 255), ("f8", 1), ("f4", 255)])
def test_a_picture_is_draped_the_right_way_up(hill, kind, white):
    colours = np.zeros((24, 40, 4), kind)
    colours[:12, :, 0] = colours[12:, :, 2] = colours[:, :20, 3] = white
    shown = np.asarray(scarp.render(hill, drape=colours, **FLAT_MAP))
    assert shown[[4, 20], 8].tolist() == [[255, 0, 0], [0, 0, 255]]
    np.testing.assert_allclose(shown[4, 32], shown[20, 32], atol=1)
    assert np.asarray(scarp.render(hill, drape=colours[..., :3], **FLAT_MAP))[20, 32].tolist() == [0, 0, 255]


def test_values_are_draped_as_their_file_is(hill):
    np.save("values.npy", hill.T[:24, :20])
    drape = {"ramp": "grey", "range": (0, 100)}
    np.testing.assert_allclose(scarp.render(hill, drape={"array": hill.T[:24, :20], **drape}, **FLAT_MAP),
                               scarp.render(hill, drape={"file": "values.npy", **drape}, **FLAT_MAP), atol=1)


def test_frames_of_an_array_go_to_files(hill, small):
    animate = {"sun.azimuth": [90, 270]}
    small["image"]["frames"] = 2
    assert scarp.render_to_file(hill, "sun.png", animate=animate, **small) == [Path("sun-001.png"), Path("sun-002.png")]
    with pytest.raises(scarp.Error, match="render_to_file"):
        scarp.render(hill, animate=animate, **small)
    del small["image"]["frames"]
    np.testing.assert_array_equal(pixels_in("sun-002.png"), scarp.render(hill, sun={"azimuth": 270}, **small))


def test_a_terrain_shows_itself_in_its_own_shape(hill):
    Path("shown.png").write_bytes(scarp.read(hill, cell_size=(10, 50))._repr_png_())
    assert pixels_in("shown.png").shape[:2] == (480, 160)
    assert scarp.generate("faults", size=64)._repr_png_().startswith(b"\x89PNG")


def test_a_picture_shows_no_folder_that_was_not_typed(hill, small):
    Path("secret").mkdir()
    np.save("secret/hill.npy", hill)
    assert b"secret" not in scarp.render(Path("secret/hill.npy").resolve(), **small)._repr_png_()
    picture = scarp.render("secret/hill.npy", **small)
    assert picture.recipe["terrain"]["file"] == "secret/hill.npy"
    assert Path.cwd().name.encode() not in picture._repr_png_()
