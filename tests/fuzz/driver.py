"""What the fuzzers share: seeds, the limits of a worker process, and the option `--keep-going`."""

import sys
import tempfile
import traceback
from collections import Counter
from collections.abc import Callable, Iterable
from math import isqrt
from pathlib import Path

import atheris


def fuzz(check: Callable[[bytes], None], seeds: Iterable[str], mutator: Callable[..., bytes] | None = None) -> None:
    """Other arguments go to libFuzzer. With `--keep-going`, failures are printed and the run goes on."""
    keep_going, seen = "--keep-going" in sys.argv, Counter[object]()
    arguments = [argument for argument in sys.argv[1:] if argument != "--keep-going"]

    def target(data: bytes) -> None:
        try:
            check(data)
        except Exception as error:
            if not keep_going:
                raise
            frame = traceback.extract_tb(error.__traceback__)[-1]
            seen[place := (type(error), frame.filename, frame.lineno)] += 1
            # One assertion may fail for many reasons, so more of its failures are shown, ever more rarely.
            if seen[place] == 1 or (isinstance(error, AssertionError) and isqrt(seen[place]) ** 2 == seen[place]):
                with tempfile.NamedTemporaryFile(prefix="crash-", dir=".", delete=False) as file:
                    file.write(data)
                print(f"FAULT {frame.filename}:{frame.lineno} {error!r:.400}, input in {file.name}", flush=True)

    # libFuzzer ends the process itself, so the seeds are kept where a later run finds and extends them.
    corpus = Path(".lemmacheck", "fuzz", Path(sys.argv[0]).stem)
    corpus.mkdir(parents=True, exist_ok=True)
    for k, seed in enumerate(seeds):
        (corpus / f"seed-{k}").write_text(seed, encoding="utf-8")
    sys.setrecursionlimit(20_000)
    sys.set_int_max_str_digits(0)
    replaying = any(Path(argument).is_file() for argument in arguments)
    command = [sys.argv[0], "-timeout=10", *arguments, *([] if replaying else [str(corpus)])]
    atheris.Setup(command, target, **({"custom_mutator": mutator} if mutator else {}))
    atheris.Fuzz()
