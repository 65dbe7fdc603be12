"""Fractal terrain, path-traced and compared.

    terrain = scarp.generate("lewis", size=257, seed=7, hurst=0.7)
    picture = scarp.render(terrain, quality="draft", sun={"elevation": 12})
    picture.save("figure.png")

Keywords are a scene's keys, with _ for -. Bad input raises scarp.Error, and a warning is a scarp.Note. Long work
lets other threads run, and stops on Ctrl-C. `progress` is True, False, or a function to call with a task's name
and the share of it that is done. `threads` caps those of all scarp's work while the call lasts.
"""
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from . import _native
from ._arrays import within_bounds
from ._keys import CONVERSION, DECLARED, SEA, with_declared_keys
from ._native import Error
from ._notes import Note
from ._picture import Picture
from ._results import Audit, AuditRow, CreaseRow, CreaseTable, Record
from ._settings import FilePath, as_value, encoded, if_given
from ._sources import Heights, Source, Subject, gather, scene_of, terrain_of
from ._terrain import Terrain, terrain_from
from ._work import Progress, run

__all__ = ["Audit", "AuditRow", "CreaseRow", "CreaseTable", "Error", "Note", "Picture", "Record", "Terrain",
           "algorithms", "audit", "convert", "creases", "gallery", "generate", "measure", "read", "render",
           "render_to_file"]
__version__: str = _native.version


def algorithms() -> dict[str, str]:
    """Each name that `generate` takes, with a sentence on it."""
    return {name: summary for name, (summary, _) in DECLARED["algorithms"].items()}


@with_declared_keys
def generate(algorithm: str, *, progress: Progress = True, threads: int | None = None, **keys: Any) -> Terrain:
    """Makes a terrain, with the same bits as `scarp generate`."""
    table = as_value({"algorithm": str(algorithm), **keys}, "terrain")
    return terrain_from(run(lambda job: _native.make_terrain(job, table), progress, threads))


@with_declared_keys
def read(source: Heights, *, bounds: Sequence[float] | None = None, crs: object = None, progress: Progress = True,
         threads: int | None = None, **keys: Any) -> Terrain:
    """Reads a height file, a list of tiles to join, an array, or a raster of xarray or rasterio.

    An array may be of any real type. Its row 0 is north, and its masked cells and NaN are holes. `bounds` places
    its outer edges, as west, south, east and north, in the coordinate system `crs`, such as "EPSG:32632".
    """
    placed = source if bounds is None and crs is None else within_bounds(source, bounds, crs)
    return terrain_of(placed, keys, progress, threads)


@with_declared_keys
def measure(source: Heights, *, progress: Progress = True, threads: int | None = None, **keys: Any) -> Record:
    """The fields of `scarp measure --json`, for a terrain or for anything that `read` takes."""
    sea = as_value({key.keyword: keys.pop(key.keyword, None) for key in SEA})
    made = terrain_of(source, keys, progress, threads)._made
    return Record(json.loads(run(lambda job: made.measure(job, sea), progress, threads), object_hook=Record))


@with_declared_keys
def render(source: Source, *, quality: str | None = None, progress: Progress = True, threads: int | None = None,
           **keys: Any) -> Picture:
    """Draws a terrain, anything that `read` takes, an algorithm's name, a scene file, or a scene as a dictionary.

    `quality` is "draft", "standard" or "print". An array is drawn as a file of the same heights would be, with
    nothing invented unless surface={"style": "natural"} asks for it. `drape` may be an array of values or colours.
    `overlay`, or its `features`, may be a GeoDataFrame, geometries or points, and a ramp a Matplotlib colormap.
    """
    request = scene_of(source, quality, keys)
    return Picture(run(lambda job: _native.render(job, request), progress, threads))


@with_declared_keys
def render_to_file(source: Source, file: FilePath, *, quality: str | None = None, progress: Progress = True,
                   threads: int | None = None, **keys: Any) -> list[Path]:
    """As `render`, but writes the picture, its numbered frames or its animation. Returns the files made."""
    request = scene_of(source, quality, keys)
    files = run(lambda job: _native.render_to_file(job, request, encoded(file, "file")), progress, threads)
    return list(map(Path, files.plain()))


@with_declared_keys
def convert(source: Source, file: FilePath, *, progress: Progress = True, threads: int | None = None,
            **keys: Any) -> None:
    """Writes heights, a layer, a mesh or a profile, as `scarp convert` does, of any source that `render` takes."""
    table = {key.keyword: keys.pop(key.keyword, None) for key in CONVERSION}
    request = scene_of(source, None, {**keys, "convert": table})
    run(lambda job: _native.convert(job, request, encoded(file, "file")), progress, threads)


@with_declared_keys
def audit(*subjects: Subject, against: Subject | None = None, progress: Progress = True, threads: int | None = None,
          **keys: Any) -> Audit:
    """Tests each subject for artefacts, as `scarp audit` does. With none, it audits every built-in algorithm.

    A subject is a terrain, one array of heights, a height file, a scene file, or anything that `creases` takes.
    `against` is real ground: a subject, a list of files, or a dictionary of arrays by name.
    """
    arrays: dict[bytes, list[_native.Value]] = {}
    names = gather(subjects, arrays, keys.get("seeds"))
    references = gather([] if against is None else [against], arrays, None, "real ground")
    table = as_value(keys)
    return Audit(run(lambda job: _native.audit(job, names, references, arrays, table), progress, threads))


@with_declared_keys
def creases(*subjects: Subject, exact: bool = False, quality: str | None = None, progress: Progress = True,
            threads: int | None = None, **keys: Any) -> CreaseTable:
    """Measures how much each subject creases. With none, it compares every built-in displacement scheme.

    A subject is an array whose shape is (seeds, rows, columns), an iterable of arrays, a dictionary of those by
    name, an algorithm's name, a file of rules or a folder of heights. `exact` uses no seeds, and is for schemes only.
    """
    arrays: dict[bytes, list[_native.Value]] = {}
    names = gather(subjects, arrays, keys.get("seeds"))
    request = (names, arrays, bool(exact), if_given(quality, "quality"), as_value(keys))
    return CreaseTable(run(lambda job: _native.creases(job, *request), progress, threads))


def gallery(study: FilePath | None = None, output: FilePath = "gallery", *, quality: str | None = None,
            check: bool = False, progress: Progress = True, threads: int | None = None) -> Path:
    """Builds a study, or the built-in one, into the folder `output`. Returns the path of its index.html.

    Only what has changed is made again. `check` writes nothing, and raises an Error that lists what is out of date.
    """
    request = (None if study is None else encoded(study, "study"), encoded(output, "output"),
               if_given(quality, "quality"), bool(check))
    return Path(run(lambda job: _native.gallery(job, *request), progress, threads).plain())
