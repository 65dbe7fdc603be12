"""What a function's first argument stands for."""
import os
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from numbers import Real
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import as_array, is_raster, real_numbers
from ._features import are_geometries, is_geometry
from ._keys import DECLARED, LAYERED_TABLES, LISTED_TABLES, tables_with
from ._native import Error
from ._places import Raster, is_rasterio
from ._settings import FilePath, as_value, encoded, if_given
from ._terrain import Terrain, terrain_from
from ._work import Progress, run

MAX_SURFACES = 100_000  # As `seeds` takes.
SPARE_BYTES = 2 ** 28  # That an endless iterable must leave free.


class OpenRaster(Protocol):
    """A rasterio dataset."""

    def read(self) -> Any: ...


Heights = Terrain | FilePath | list[FilePath] | ArrayLike | OpenRaster
Source = Heights | Mapping[str, Any]
Subject = Terrain | FilePath | ArrayLike | OpenRaster | Iterable[Any] | Mapping[str, Any]


def is_name(given: object) -> bool:
    return isinstance(given, (str, os.PathLike))


def names_in(source: Any) -> list[FilePath]:
    """The one name or the several that `source` is; empty if it is anything else."""
    if isinstance(source, os.PathLike):
        return [os.path.abspath(source)]  # Never an algorithm's name.
    if is_name(source):
        return [source]
    return list(source) if isinstance(source, (list, tuple)) and all(map(is_name, source)) else []


def terrain_of(source: Heights | Raster, keys: dict[str, Any], progress: Progress, threads: int | None) -> Terrain:
    if isinstance(source, Terrain) and all(value is None for value in keys.values()):
        return source
    files = names_in(source)
    if isinstance(source, str) and source in DECLARED["algorithms"] and not os.path.exists(source):
        raise Error(f"{source} is an algorithm and no file; pass scarp.generate({source!r})")
    heights: dict[str, object] = {"file": files} if files else {"array": required(source)}
    table = as_value({**keys, **heights}, "terrain")
    return terrain_from(run(lambda job: _native.make_terrain(job, table), progress, threads))


def required(source: object, what: str = "the heights are") -> object:
    if source is None:
        raise Error(f"{what} None")
    return source


def overlays_in(given: Any) -> list[Any]:
    """A list of bare geometries, or of pairs of numbers, is one overlay."""
    def is_place(item: Any) -> bool:
        return isinstance(item, Real) or (isinstance(item, (list, tuple, np.ndarray)) and len(item) > 0
                                          and all(isinstance(number, Real) for number in item))

    are_several = isinstance(given, (list, tuple)) and not are_geometries(given) and not any(map(is_place, given))
    return [each if isinstance(each, Mapping) and not is_geometry(each) else {"file": required(each, "an overlay is")}
            for each in (given if are_several else [given])]


def as_file(given: Any) -> Any:
    return {"file": given} if is_name(given) else given


def as_tables(keywords: dict[str, Any]) -> dict[str, Any]:
    """Lets a table of which a scene has a list stand alone, and a file's name stand for a table that takes one."""
    tables = {}
    for word, given in keywords.items():
        if homes := tables_with(word):
            forms = (f'{home}={{"{word}": …}}' for home in homes)
            raise Error(f"{word} is a key of a table: write {' or '.join(forms)}")
        if word == "overlay" and given is not None:
            given = overlays_in(given)
        elif word in LAYERED_TABLES:
            given = list(map(as_file, given)) if isinstance(given, (list, tuple)) else as_file(given)
        tables[word] = [given] if word in LISTED_TABLES and isinstance(given, Mapping) else given
    return tables


def scene_of(source: Source, quality: str | None, keywords: dict[str, Any]) -> _native.SceneRequest:
    names = names_in(source)
    layers = [as_value(as_tables(keywords))]
    if isinstance(source, Mapping) and not is_raster(source):
        layers.insert(0, as_value(source))
    elif not names and not isinstance(source, Terrain):
        layers.insert(0, as_value({"terrain": {"array": required(source)}}))
    return _native.SceneRequest(source._made if isinstance(source, Terrain) else None,
                                [encoded(name, "source") for name in names], layers, if_given(quality, "quality"))


def is_one_surface(given: Any) -> bool:
    return isinstance(given, Terrain) or is_rasterio(given) or (is_raster(given) and real_numbers(given).ndim == 2)


def surfaces_in(stack: Any, name: str, most: int | None) -> list[_native.Value]:
    if is_rasterio(stack) and stack.count > 1:
        stack = stack.read(masked=True)
    if is_one_surface(stack):
        return [as_array(stack)]
    if not isinstance(stack, Iterable):
        raise Error(f"{name} is of type {type(stack).__name__}. Give an array of heights, one whose shape is "
                    "(seeds, rows, columns), an iterable of arrays, or a name.")
    surfaces: list[_native.Value] = []
    for surface in islice(stack, most or MAX_SURFACES + 1):
        _native.require_memory(SPARE_BYTES, encoded(f"holding more than {len(surfaces)} surfaces of {name}", "name"))
        surfaces.append(as_array(surface))
    if len(surfaces) > MAX_SURFACES:
        raise Error(f"{name} has more than {MAX_SURFACES} surfaces, which is the limit; take fewer with seeds")
    return surfaces


def subjects_in(given: Iterable[Any], noun: str) -> Iterator[tuple[str, Any]]:
    """Each subject's name, and its surfaces or None."""
    unnamed = 0
    for subject in chain.from_iterable(names_in(each) or [each] for each in given):
        if isinstance(subject, Mapping):
            if not subject or any(map(is_name, subject.values())):
                raise Error("a dictionary names some stacks of arrays; give an algorithm or a path by itself")
            yield from ((str(name), required(stack)) for name, stack in subject.items())
        elif isinstance(subject, (str, os.PathLike)):
            yield os.fspath(subject), None
        else:
            unnamed += 1
            yield noun if unnamed == 1 else f"{noun} {unnamed}", required(subject)


def gather(given: Iterable[Any], arrays: dict[bytes, list[_native.Value]], seeds: object,
           noun: str = "array") -> list[bytes]:
    """The subjects' names. Those in memory are added to `arrays`, and an unnamed one is called `noun`."""
    names: list[bytes] = []
    for name, stack in subjects_in(given, noun):
        label = encoded(name, "a subject's name")
        if label in arrays or (label in names and stack is not None):
            raise Error(f"two subjects are named {name!r}")
        names.append(label)
        if stack is not None:
            arrays[label] = surfaces_in(stack, name, seeds if isinstance(seeds, int) and seeds > 0 else None)
    return names
