"""What a function's first argument stands for."""
import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any, Protocol

from numpy.typing import ArrayLike

from . import _native
from ._arrays import as_array, is_raster, is_rasterio, real_numbers
from ._native import Error
from ._settings import FilePath, as_value, encoded, if_given
from ._terrain import Terrain
from ._work import Progress, run

MAX_SURFACES = 100_000  # As `seeds` takes.


class OpenRaster(Protocol):
    """A rasterio dataset."""

    def read(self) -> Any: ...


Heights = Terrain | FilePath | list[FilePath] | ArrayLike | OpenRaster
Source = Heights | Mapping[str, Any]
Subject = FilePath | ArrayLike | OpenRaster | Iterable[Any] | Mapping[str, Any]


def is_name(given: object) -> bool:
    return isinstance(given, (str, os.PathLike))


def names_in(source: Any) -> list[FilePath]:
    """The one name or the several that `source` is; empty if it is anything else."""
    if isinstance(source, os.PathLike):
        return [os.path.abspath(source)]  # Never an algorithm's name.
    if is_name(source):
        return [source]
    return list(source) if isinstance(source, (list, tuple)) and all(map(is_name, source)) else []


def terrain_of(source: Heights, keys: dict[str, Any], progress: Progress, threads: int | None) -> Terrain:
    if isinstance(source, Terrain):
        if all(value is None for value in keys.values()):
            return source
        known = {"domain": source.domain, "sea_level": source.sea_level, "cell_size": source._cell_metres}
        keys = {**known, **{key: value for key, value in keys.items() if value is not None}}
    files = names_in(source)
    heights: dict[str, object] = {"file": files} if files else {"array": required(source)}
    table = as_value({**keys, **heights}, "terrain")
    return Terrain(run(lambda job: _native.make_terrain(job, table), progress, threads))


def required(source: object) -> object:
    if source is None:
        raise Error("the heights are None")
    return source


def scene_of(source: Source, quality: str | None, tables: dict[str, Any]) -> _native.SceneRequest:
    names = names_in(source)
    settings = as_value(tables)
    if isinstance(source, Mapping) and not is_raster(source):
        settings = as_value(source).under(settings)
    elif not names and not isinstance(source, Terrain):
        settings = settings.under(as_value({"terrain": {"array": required(source)}}))
    return _native.SceneRequest(source._made if isinstance(source, Terrain) else None,
                                [encoded(name, "source") for name in names], settings, if_given(quality, "quality"))


def surfaces_in(stack: Any, name: str, most: int | None) -> list[_native.Value]:
    if is_rasterio(stack):
        stack = stack.read(masked=True)
    if (is_raster(stack) and real_numbers(stack).ndim == 2) or not isinstance(stack, Iterable):
        what = "one surface" if is_raster(stack) else f"of type {type(stack).__name__}"
        raise Error(f"{name} is {what}. Creases are measured across seeds: give an array whose shape is "
                    "(seeds, rows, columns), an iterable of arrays, or a name.")
    surfaces = [as_array(surface) for surface in islice(stack, most or MAX_SURFACES + 1)]
    if len(surfaces) > MAX_SURFACES:
        raise Error(f"{name} has more than {MAX_SURFACES} surfaces, which is the limit; take fewer with seeds")
    return surfaces


def subjects_in(given: Iterable[Any]) -> Iterator[tuple[str, Any]]:
    """Each subject's name, and its surfaces or None."""
    unnamed = 0
    for subject in chain.from_iterable(names_in(each) or [each] for each in given):
        if isinstance(subject, Mapping):
            yield from ((str(name), required(stack)) for name, stack in subject.items())
        elif isinstance(subject, (str, os.PathLike)):
            yield os.fspath(subject), None
        else:
            unnamed += 1
            yield "array" if unnamed == 1 else f"array {unnamed}", required(subject)
