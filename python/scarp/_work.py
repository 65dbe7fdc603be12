"""Long work: on a thread of its own, so that this one can show progress and take a Ctrl-C."""
import sys
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from . import _native
from ._settings import if_given

Result = TypeVar("Result")
Progress = bool | Callable[[str, float], object]

POLL_SECONDS = 0.05
QUIET_SECONDS = 1.0  # Shorter work shows nothing.
REDRAW_SECONDS = 0.25
LOG_SECONDS = 10.0  # Between lines, where they cannot be drawn over.
BAR_CELLS = 20


class Note(UserWarning):
    """A doubt about the input, such as a key that does nothing. The work was still done."""

    __module__ = "scarp"


class Bar:
    """Progress on standard error."""

    def __init__(self) -> None:
        self._redraws = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        self._due = time.monotonic() + QUIET_SECONDS
        self._width = 0

    def __call__(self, task: str, done: float) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + (REDRAW_SECONDS if self._redraws else LOG_SECONDS)
        if self._redraws:
            self._draw(f"{task} {'█' * int(done * BAR_CELLS):░<{BAR_CELLS}} {done:.0%}")
        else:
            print(f"{task}: {done:.0%}", file=sys.stderr)

    def clear(self) -> None:
        if self._width:
            self._draw("")
            print(end="\r", file=sys.stderr, flush=True)

    def _draw(self, line: str) -> None:
        print(f"\r{line:{self._width}}", end="", file=sys.stderr, flush=True)
        self._width = len(line)


def run(work: Callable[[_native.Job], Result], progress: Progress = False, threads: int | None = None) -> Result:
    """Returns what `work` does. If this thread raises meanwhile, as on Ctrl-C, the work is stopped first."""
    job = _native.Job(if_given(threads, "threads"))
    bar = Bar()
    show: Callable[[str, float], object] = bar if isinstance(progress, bool) else progress
    with ThreadPoolExecutor(1) as pool:
        try:
            future = pool.submit(work, job)
            is_done = False
            while not is_done:
                is_done = bool(wait([future], POLL_SECONDS).done)
                for task, done in job.take_steps() if progress else []:
                    show(task, done)
        finally:
            job.stop()
            bar.clear()
    for note in job.take_notes():
        warnings.warn(note, Note, stacklevel=callers_level())
    return future.result()


def callers_level() -> int:
    """How far up the stack the user's own code is, as `warnings.warn` counts."""
    level = 1
    while sys._getframe(level).f_globals.get("__package__") == __package__:
        level += 1
    return level
