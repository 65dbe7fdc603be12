"""Writes the built package's __init__.pyi: its __init__.py, with each function's **keys spelt out.

It takes the package's folder. A wheel is built where NumPy cannot be imported, so the package itself is not run.
"""
import ast
import importlib
import re
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

HEAD = """# Written by the build, from the declarations of scarp's parameters.
from collections.abc import Mapping
from typing import Literal, SupportsFloat, SupportsIndex, TypedDict

from ._features import Features
"""
PLAIN_TYPES = {r"true or false": "bool", r"a number from \S+ to [^;]*": "SupportsFloat",
               r"a whole number [^;]*": "SupportsIndex", r"text in quotes": "str", r"a file's path": "FilePath"}
SHORTHANDS = {"file": "FilePath", "array": "Heights"}  # What may stand for a table that has such a key.


def load_keys(package: Path) -> Any:
    shell = sys.modules["scarp"] = ModuleType("scarp")
    shell.__path__ = [str(package)]
    return importlib.import_module("scarp._keys")


def table_type(key: Any) -> str:
    return f"_{key.name.title()}"


def type_of(key: Any, listed_tables: tuple[str, ...]) -> str:
    """A key that takes several forms is left open."""
    if key.members:
        table = table_type(key)
        members = {member.name for member in key.members}
        forms = " | ".join([table, *(kind for name, kind in SHORTHANDS.items() if name in members),
                            *["Features"] * (key.name == "overlay")])
        return f"{forms} | Sequence[{forms}]" if key.name in listed_tables else forms
    for pattern, name in PLAIN_TYPES.items():
        if re.fullmatch(pattern, key.takes):
            return name
    if key.choices and tuple(re.split(", | or ", key.takes)) == key.choices:
        return f"Literal{list(key.choices)}"
    return "Any" if key.takes else "Mapping[str, Any] | Heights"


def table_stub(key: Any) -> str:
    members = {name: type_of(member, ()) for member in key.members for name in (member.keyword, member.name)}
    if key.name == "overlay":
        members |= {"file": "FilePath | Features", "features": "Features"}
    fields = "".join(f"    {name!r}: {kind},\n" for name, kind in members.items())
    return f"{table_type(key)} = TypedDict({table_type(key)!r}, {{\n{fields}}}, total=False)\n"


def spell_out(function: ast.FunctionDef, keys: Any) -> None:
    arguments = function.args
    for word, declared in keys.keywords_of(function.name).items():
        kinds = dict.fromkeys([*(type_of(key, keys.LISTED_TABLES + keys.LAYERED_TABLES) for key in declared), "None"])
        arguments.kwonlyargs.append(ast.arg(word, ast.parse(" | ".join(kinds), mode="eval").body))
        arguments.kw_defaults.append(ast.Constant(None))
    if function.name not in keys.OPEN_ENDED:
        arguments.kwarg = None


def stub_of(package: Path) -> str:
    keys = load_keys(package)
    module = ast.parse((package / "__init__.py").read_text())
    for node in module.body:
        if isinstance(node, ast.FunctionDef):
            summary = ast.get_docstring(node) or ""
            if node.decorator_list:
                spell_out(node, keys)
                summary = keys.help_of(node.name, summary)
            node.decorator_list = []
            node.body = [ast.Expr(ast.Constant(summary))]
    tables = [table_stub(key) for key in keys.scene_keys() if key.members]
    return "\n".join([HEAD, ast.unparse(module), "", *tables])


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    (folder / "__init__.pyi").write_text(stub_of(folder))
