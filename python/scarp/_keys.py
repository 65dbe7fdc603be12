"""Each function's keywords, from the libraries' declarations. The stubs are written from these with no NumPy."""
import inspect
import keyword
import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from . import _native

Function = TypeVar("Function", bound=Callable[..., Any])

DECLARED = _native.declarations()
LISTED_TABLES = ("overlay", "label")  # A scene has any number of these.
LAYERED_TABLES = ("drape", "contours")  # It has one of these, or a list.
HELP_WIDTH = 100


@dataclass(frozen=True)
class Key:
    name: str  # As a scene spells it.
    help: str
    takes: str = ""
    choices: tuple[str, ...] = ()
    default: object = None
    members: tuple["Key", ...] = ()  # Of a table.

    @property
    def keyword(self) -> str:
        return self.name.replace("-", "_") + "_" * keyword.iskeyword(self.name)

    def described(self, indent: str) -> str:
        text = f"{self.keyword}: {self.help}"
        if self.takes:
            text += f" Takes {self.takes}."
        if self.default is not None:
            text += f" Default: {self.default!r}."
        lines = textwrap.fill(text, HELP_WIDTH, initial_indent=indent, subsequent_indent=indent + "    ")
        return "\n".join([lines, *(member.described(indent + "  ") for member in self.members)])


Groups = dict[str, list[Key]]  # By the heading that help gives them.


def keys_in(declared: Iterable[dict[str, Any]]) -> list[Key]:
    return [Key(key["name"], key["help"], key["takes"], tuple(key["choices"]), key["default"]) for key in declared]


def keys_by_method(kind: str, heading: str) -> Groups:
    return {f"{heading.format(name)} {summary}": keys_in(keys) for name, (summary, keys) in DECLARED[kind].items()}


def scene_keys() -> list[Key]:
    forms = {**dict.fromkeys(LISTED_TABLES, "A list of dictionaries with these keys."),
             **dict.fromkeys(LAYERED_TABLES, "A dictionary, or a list of them.")}
    tables = [Key(name, forms.get(name, "A dictionary."),
                  members=tuple(keys_in(keys))) for name, keys in DECLARED["tables"].items() if "." not in name]
    return [Key("terrain", "The keywords of generate or read, laid over the source's; or the array of a recipe."),
            *tables,
            Key("animate", 'Keys and their stops, as in {"sun.azimuth": [90, 270]}. For render_to_file.')]


ALGORITHMS = keys_by_method("algorithms", "For {}.")
READING = keys_in(DECLARED["reading"] + DECLARED["window"]
                  + [key for key in DECLARED["common"] if key["name"] in ("sea-level", "filters", "clip")])
SEA = keys_in(DECLARED["sea"])
CONVERSION = keys_in(DECLARED["convert"])
SCENE_KEYS = scene_keys()
SCENE = {"A scene's tables. The view, the style and the quality move some of these defaults.": SCENE_KEYS}
OPEN_ENDED = ("audit", "creases")  # Functions that take more keywords than their help lists.
GROUPS: dict[str, Groups] = {
    "generate": {"For every algorithm.": keys_in(DECLARED["common"]), **ALGORITHMS},
    "read": {"Keywords.": READING},
    "measure": {"Keywords.": SEA + READING},
    "render": SCENE,
    "render_to_file": SCENE,
    "convert": {"Keywords.": CONVERSION, **SCENE},
    **{name: {"Keywords. Those of generate and read also go to each subject that takes them.": keys_in(DECLARED[name])}
       for name in OPEN_ENDED},
}
FILTERS = keys_by_method("filters", 'In filters, {{"kind": "{}"}} takes these.')

# Nearly every key has hyphens where Python has underscores. These are the rest.
UNDERSCORED = {key["name"] for keys in DECLARED["tables"].values() for key in keys if "_" in key["name"]}


def scene_name(word: str) -> str:
    """A keyword, or a dotted key, as a scene spells it."""
    parts = (part if part in UNDERSCORED else part.rstrip("_").replace("_", "-") for part in word.split("."))
    return ".".join(parts)


def keywords_of(function: str) -> dict[str, list[Key]]:
    """Each keyword, with its declarations: algorithms may share a name."""
    found: dict[str, list[Key]] = {}
    for keys in GROUPS[function].values():
        for key in keys:
            found.setdefault(key.keyword, []).append(key)
    return found


TABLE_KEYWORDS = {"terrain": [*keywords_of("generate"), *keywords_of("read")],
                  **{key.name: [member.keyword for member in key.members] for key in SCENE_KEYS if key.members}}


def tables_with(word: str) -> list[str]:
    """The tables that have a key of this name. Empty for the name of a table."""
    return [] if word in TABLE_KEYWORDS else [name for name, words in TABLE_KEYWORDS.items() if word in words]


def help_of(function: str, summary: str) -> str:
    groups = {**GROUPS[function], **(FILTERS if function == "generate" else {})}
    sections = ["\n".join([textwrap.fill(heading, HELP_WIDTH), *(key.described("  ") for key in keys)])
                for heading, keys in groups.items()]
    return "\n\n".join([summary, *sections])


def with_declared_keys(function: Function) -> Function:
    """Spells out a function's **keys in its signature and its help. None leaves a key to its default."""
    name = function.__name__
    signature = inspect.signature(function)
    *own, rest = signature.parameters.values()
    declared = [inspect.Parameter(word, rest.KEYWORD_ONLY, default=None) for word in keywords_of(name)]
    setattr(function, "__signature__", signature.replace(parameters=own + declared + [rest] * (name in OPEN_ENDED)))
    function.__doc__ = help_of(name, inspect.cleandoc(function.__doc__ or ""))
    return function
