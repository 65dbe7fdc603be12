"""Long work: on a thread of its own, so that this one can show progress and take a Ctrl-C."""
import atexit
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from . import _native
from ._notes import note
from ._settings import if_given

Result = TypeVar("Result")
Progress = bool | Callable[[str, float], object]

POLL_SECONDS = 0.05
STOP_SECONDS = 0.7  # Then Ctrl-C waits no longer for a library call. The work ends after it, and writes no file.
QUIET_SECONDS = 1.0  # Shorter work shows nothing.
REDRAW_SECONDS = 0.25
LOG_SECONDS = 10.0  # Between lines, where they cannot be drawn over.
BAR_CELLS = 20

RUNNING: dict[threading.Thread, _native.Job] = {}
EXITING = threading.Event()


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


@atexit.register
def stop_all() -> None:
    """Work that is left must not run on while the libraries are torn down."""
    EXITING.set()
    for worker, job in list(RUNNING.items()):
        job.stop()
        worker.join()


def run(work: Callable[[_native.Job], Result], progress: Progress = False, threads: int | None = None,
        note: Callable[[str], object] = note) -> Result:
    """Returns what `work` does. If this thread raises meanwhile, as on Ctrl-C, the work is stopped first."""
    bar = Bar()
    show: Any = bar if isinstance(progress, bool) else progress
    if not callable(show):
        raise _native.Error("progress takes True, False or a function")
    job = _native.Job(if_given(threads, "threads"))
    outcome: Future[Result] = Future()

    def do() -> None:
        try:
            outcome.set_result(work(job))
        except Exception as error:
            outcome.set_exception(error)
        finally:
            del RUNNING[worker]

    worker = threading.Thread(target=do, name="scarp", daemon=True)
    end_daemon_if_exiting()
    RUNNING[worker] = job
    worker.start()
    try:
        is_done = False
        while not is_done:
            is_done = bool(wait([outcome], POLL_SECONDS).done)
            for task, done in job.take_steps() if progress else []:
                show(task, done)
    finally:
        job.stop()
        worker.join(None if outcome.done() else STOP_SECONDS)
        bar.clear()
    end_daemon_if_exiting()
    for text in job.take_notes():
        note(text)
    return outcome.result()


def end_daemon_if_exiting() -> None:
    if EXITING.is_set() and threading.current_thread().daemon:
        sys.exit()
