"""Measures, creases and galleries, beside the program's."""
import itertools
import json
from pathlib import Path

import numpy as np
import pytest

import scarp


def noise(seed):
    return np.random.default_rng(seed).normal(size=(96, 96))


def test_measure_has_the_programs_fields(command):
    scarp.generate("spectral", size=65).save("heights.tif")
    expected = json.loads(command("measure", "heights.tif", "--coverage", 0.25, "--json").stdout)
    measured = scarp.measure("heights.tif", coverage=0.25)
    assert measured == expected
    assert measured.land_share == pytest.approx(0.75, abs=0.005)


def test_a_conversion_has_the_programs_bytes(command):
    scarp.generate("spectral", size=17).save("heights.tif")
    Path("route.csv").write_text("x,y\n-0.5,0\n0.5,0.5\n")
    command("convert", "heights.tif", "--print-size", 20, "--set", "overlay.1.file=route.csv", "-o", "theirs.stl")
    scarp.convert("heights.tif", "ours.stl", print_size=20, overlay="route.csv")
    command("convert", "heights.tif", "-o", "theirs.glb")
    scarp.read("heights.tif").save("ours.glb")
    for ending in ("stl", "glb"):
        assert Path(f"ours.{ending}").read_bytes() == Path(f"theirs.{ending}").read_bytes()


def test_exact_creases_have_the_programs_fields(command):
    expected = json.loads(command("creases", "square", "lewis", "--exact", "--size", 97, "--json").stdout)
    rows = scarp.creases(["square", "lewis"], exact=True, size=97)
    assert [{key: row[key] for key in expected[0]} for row in rows] == expected
    assert rows[0].map.max() == pytest.approx(rows[0].spike)


def test_a_stack_an_iterable_and_a_name_agree():
    terrains = [scarp.generate("square", size=97, seed=seed, hurst=0.9) for seed in range(1, 9)]
    named = scarp.creases("square", size=97, seeds=8)[0]
    for subject in (np.stack(terrains), terrains, map(np.asarray, terrains)):
        row = scarp.creases(subject)[0]
        assert (row.crease, row.spike) == (named.crease, named.spike)
        np.testing.assert_array_equal(row.map, named.map)


def test_a_planted_fold_is_found_where_it_is():
    def folded(seed):
        return noise(seed) + np.random.default_rng([seed, 1]).normal(0, 3) * abs(np.arange(96) - 40)

    table = scarp.creases({"<b>fold": map(folded, itertools.count()), "none": map(noise, itertools.count())}, seeds=32)
    fold, none, floor = table
    assert fold.crease > 5 and none.crease < 1.5 and floor.is_floor
    assert (fold.crease_at.column, fold.angle % 180, fold.seeds) == (40, 0, 32)
    assert fold.map.shape == (96, 96) and fold.map[48].argmax() == 40 and fold.map.mask[:fold.border].all()
    assert "&lt;b&gt;fold" in table._repr_html_() and "<b>" not in table._repr_html_()
    assert f"{fold.crease:.2f}" in repr(table) and "\\toprule" in table.latex


@pytest.mark.parametrize("subject, cause", [
    (noise(0), "one surface"), (np.zeros((3, 96, 96)), "too few"), (7, "of type int"),
    ([noise(seed % 7) for seed in range(8)], "copies"), ([noise(seed)[seed:] for seed in range(8)], "same size")])
def test_what_is_no_ensemble_is_refused(subject, cause):
    with pytest.raises(scarp.Error, match=cause):
        scarp.creases(subject)


def test_a_gallery_is_the_programs(command):
    Path("study.toml").write_text('''version = 2
        title = "Hills"
        [[section]]
        title = "One"
        [[section.figure]]
        terrain = { algorithm = "square", size = 17 }
        image = { size = 24, samples = 1 }''')
    with pytest.raises(scarp.Error, match="out of date"):
        scarp.gallery("study.toml", "site", quality="draft", check=True)
    assert scarp.gallery("study.toml", "site", quality="draft") == Path("site/index.html").absolute()
    command("gallery", "study.toml", "-o", "site", "--quality", "draft", "--check")


def test_an_audit_is_the_programs_and_shows_its_flaws(command):
    terrain = scarp.generate("fbm", size=129, hurst=0.9)
    stepped = np.asarray(terrain) + 0.2 * np.ptp(terrain) * (np.arange(129) > 70)
    np.save("stepped.npy", stepped)
    expected, = json.loads(command("audit", "stepped.npy", "--json").stdout)
    audit = scarp.audit({"<b>stepped": stepped}, terrain, against=terrain)
    assert audit[0].checks == expected["checks"] and audit[0].realism == expected["realism"]
    assert audit.flagged and audit[0].remarks.seam == "between columns 70 and 71"
    assert audit[1].checks.crease is None and audit[1].realism == audit[1].against[0].realism
    assert not scarp.audit(terrain).flagged
    page = audit._repr_html_()
    assert "&lt;b&gt;stepped" in page and "<b>" not in page and "image/svg+xml" in page
    assert "seam" in repr(audit) and "\\toprule" in audit.latex
    assert "Seams" in audit.save("report").read_text()
    with pytest.raises(scarp.Error, match="flat"):
        scarp.audit(np.zeros((96, 96)))


def test_a_profile_is_numbers_a_table_and_a_plot():
    terrain = scarp.read(np.tile(np.arange(5.0), (5, 1)), cell_size=10)
    along = np.array([[-1, 0], [1, 0]])
    profile = terrain.profile(along)
    assert profile["distance"] == pytest.approx(np.arange(0, 41, 5))
    assert profile["height"] == pytest.approx(profile["distance"] / 10)
    scarp.convert(terrain, "profile.csv", along=along)
    assert np.genfromtxt("profile.csv", delimiter=",", names=True)["height"] == pytest.approx(profile["height"])
    scarp.render(terrain, view={"kind": "profile", "along": along}, quality="draft").save("profile.svg")
    assert "Distance (m)" in Path("profile.svg").read_text()
