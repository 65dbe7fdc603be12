"""Warnings that point at the user's own line."""
import sys
import warnings


class Note(UserWarning):
    """A warning about the input, such as a key that does nothing. The work was still done."""

    __module__ = "scarp"


def note(text: str) -> None:
    level = 1
    while sys._getframe(level).f_globals.get("__package__") == __package__:
        level += 1
    warnings.warn(text, Note, stacklevel=level + 1)
