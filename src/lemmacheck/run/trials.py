"""Running one of a project's property tests, inside a worker."""

import functools
import inspect
import time
import traceback
from annotationlib import Format
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import hypothesis
from hypothesis.internal.conjecture import providers

from lemmacheck.marks import mark_of
from lemmacheck.run import importing

MAX_MESSAGE = 4000

# Hypothesis feeds the literals of every loaded local module into its examples, and writes them to the current folder.
# A worker's modules depend on which tasks it happened to get, so examples would differ from run to run.
if hasattr(providers, "_local_constants"):
    providers._get_local_constants = lambda: providers._local_constants


def _message(error: BaseException) -> str:
    frames = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").startswith(importing.PACKAGE)
    ]
    source = [
        f"{importing.shown(file)}:{line}: {traceback.FrameSummary(file, line, '').line}" for file, line in frames[-1:]
    ]
    return "\n".join([*source, "".join(traceback.format_exception_only(error)).strip()])[:MAX_MESSAGE]


def test(file: Path, root: Path, name: str, seed: int) -> Iterator[dict[str, Any]]:
    """`status` is `passed`, `failed` or `skipped`. A nonzero `seed` replaces the test's own."""
    start, examples = time.monotonic(), 0

    def counted(body: Callable[..., object]) -> Callable[..., object]:
        @functools.wraps(body)
        def counting(*args: object, **kwargs: object) -> object:
            nonlocal examples
            try:
                value = body(*args, **kwargs)
            except AssertionError:
                examples += 1
                raise
            examples += 1
            return value

        return counting

    report: dict[str, Any] = {"status": "passed"}
    try:
        function = getattr(importing.load(file, root), name)
        mark = mark_of(function)
        assert mark, "the file changed during the run"
        parameters = inspect.signature(function, annotation_format=Format.STRING).parameters
        if needed := [p.name for p in parameters.values() if p.default is p.empty]:
            raise TypeError(f"`lemmacheck check` has no fixtures or parameters to give for `{needed[0]}`")
        if hasattr(mark.test, "hypothesis"):
            mark.test.hypothesis.inner_test = counted(mark.test.hypothesis.inner_test)
            if seed:
                hypothesis.seed(seed)(mark.test)
        else:
            examples = 1
        function()
    except BaseException as error:
        skipped = type(error).__name__ in ("Skipped", "SkipTest")
        report = {"status": "skipped" if skipped else "failed", "message": _message(error)}
    yield report | {"examples": examples, "seconds": time.monotonic() - start}
