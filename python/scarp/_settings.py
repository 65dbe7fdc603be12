"""Python's values as the libraries' settings. The libraries do the checking."""
import datetime
import numbers
import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _native
from ._arrays import as_array, is_raster
from ._colormaps import is_colormap, ramp_of
from ._features import are_geometries, as_held_file
from ._keys import scene_name
from ._native import Error

FilePath = str | os.PathLike[str]

MAX_DEPTH = 100  # No scene nests half as deep.
WHOLE_NUMBERS = range(-2 ** 63, 2 ** 63)


def encoded(text: object, what: str) -> bytes:
    """Text or a path, as the libraries take it."""
    try:
        result = os.fsencode(text)  # type: ignore[arg-type]
    except (TypeError, UnicodeError) as error:
        raise Error(f"{what} takes text or a path: {error}") from None
    if b"\0" in result:
        raise Error(f"{what} holds a null character")
    return result


def as_value(given: object, key: str = "") -> _native.Value:
    return _native.Value(plain(given, key, 0))


def if_given(given: object, key: str) -> _native.Value | None:
    return None if given is None else as_value(given, key)


def plain(given: Any, key: str, depth: int) -> object:
    """`key` is dotted, and is for messages."""
    if depth > MAX_DEPTH:
        raise Error(f"{key:.40}… is nested more than {MAX_DEPTH} deep")
    if isinstance(given, (bool, np.bool_)):
        return bool(given)
    if isinstance(given, numbers.Integral):
        return within_range(int(given), key)
    if isinstance(given, numbers.Real):
        # By its shortest digits, so that float32(0.7) is 0.7.
        return float(str(given)) if isinstance(given, np.floating) else float(given)
    if isinstance(given, (str, os.PathLike)):
        return encoded(given, key)
    if isinstance(given, datetime.datetime):
        return given.isoformat(timespec="seconds").encode()
    if isinstance(given, np.datetime64):
        return str(given).encode()
    if key == "overlay.file" and not isinstance(given, Mapping) or are_geometries(given):
        return as_held_file(given)
    if is_colormap(given):
        return plain(ramp_of(given), key, depth + 1)
    if is_raster(given) and key.rpartition(".")[2] != "along":
        return table_of({"array": given}, key, depth)
    if isinstance(given, Mapping):
        return table_of(given, key, depth)
    if isinstance(given, (list, tuple, range)):
        return [plain(element, key, depth + 1) for element in given]
    if hasattr(given, "__array__") and not isinstance(given, np.generic):
        array = np.asarray(given)
        return plain(list(array) if array.ndim else array[()], key, depth + 1)
    raise Error(f"{key} cannot be of type {type(given).__name__}")


def within_range(whole: int, key: str) -> int:
    if whole not in WHOLE_NUMBERS:
        raise Error(f"{key} does not fit in 64 bits")
    return whole


def table_of(given: Mapping[Any, Any], key: str, depth: int) -> dict[bytes, object]:
    table: dict[bytes, object] = {}
    for word, member in given.items():
        is_array_as_file = word == "file" and key in ("terrain", "drape", "contours") and is_raster(member)
        is_features = word == "features" and key == "overlay"
        name = "array" if is_array_as_file else "file" if is_features else scene_name(str(word))
        whole = f"{key}.{name}" if key else name
        if encoded(name, whole) in table:
            raise Error(f"{whole} is given twice")
        if member is not None:
            is_samples = name == "array" and not isinstance(member, str)
            table[encoded(name, whole)] = as_array(member) if is_samples else plain(member, whole, depth + 1)
    return table
