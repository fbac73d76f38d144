"""Plants faults in the kernel, one at a time, and runs its tests: `python -m tests.kernel.mutate [MODULE...]`.

Each mutant must fail a test, or be listed in `harmless.txt` with the reason why it cannot change what is accepted.
"""

import hashlib
import importlib.util
import os
import resource
import signal
import sys
from collections import Counter
from pathlib import Path

import click
import mpmath  # noqa: F401  Loaded once, before any fork.
import pytest
import z3  # noqa: F401

import lemmacheck.kernel
from benchmarks.records import Journal
from lemmacheck.syntax import build
from lemmacheck.syntax.prelude import ENTRIES, domain_of, notion
from tests.kernel.mutants import Mutant, mutants

HERE, KERNEL = Path(__file__).parent, Path(lemmacheck.kernel.__file__).parent
MODULES = sorted(path.stem for path in KERNEL.glob("[a-z]*.py"))
_TESTED_IN = {"verdict": "meaning"}
_NEIGHBOURS = {"evaluate": ["functions", "enclose"], "functions": ["definedness"], "rules": ["calculus", "proof"]}
_OPTIONS = ["-x", "-qq", "--noconftest", "--assert=plain", "--tb=no", "-p", "no:cacheprovider", "--capture=no"]


def harmless() -> set[str]:
    """In the file, a reason is a line that starts with `#`, and the mutants that it covers follow it."""
    return {line for line in (HERE / "harmless.txt").read_text("utf-8").splitlines() if line[:1] not in ("", "#")}


def _passes(module: str, mutant: Mutant | None) -> bool:
    """Runs the module's own tests and those of its neighbours, in a child process. A mutant that hangs is caught."""
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    status = 1
    try:
        for channel in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), channel)
        resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
        signal.setitimer(signal.ITIMER_PROF, 10)
        if mutant:
            spec = importlib.util.find_spec(f"lemmacheck.kernel.{module}")
            planted = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
            setattr(lemmacheck.kernel, module, planted)
            vars(planted).update({k: v for k, v in vars(build).items() if k[0] != "_"})  # for a swapped name
            exec(compile(mutant.tree, spec.origin, "exec"), vars(planted))
        files = [HERE / f"test_{name}.py" for name in (_TESTED_IN.get(module, module), *_NEIGHBOURS.get(module, ()))]
        status = int(any(pytest.main([*_OPTIONS, str(file)]) for file in files))
    finally:
        os._exit(status)


@click.command()
@click.argument("modules", nargs=-1, type=click.Choice(MODULES))
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Keep the caught mutants here, to resume.")
def main(modules: tuple[str, ...], out: Path | None) -> None:
    """Prints each mutant that is neither caught nor listed, and each listed one that is caught or gone."""
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    for name in ENTRIES:
        notion(name), domain_of(name)
    journal, listed, counts = Journal(out, ("mutant", "source")), harmless(), Counter[str]()
    for module in modules or MODULES:
        if not _passes(module, None):
            raise click.ClickException(f"the tests of `{module}` fail without a mutant")
        source = (KERNEL / f"{module}.py").read_text("utf-8")
        digest, survivors = hashlib.sha256(source.encode()).hexdigest()[:12], set()
        caught = {row["mutant"] for row in journal.rows if row["source"] == digest}
        for mutant in mutants(module, source):
            if mutant.name not in caught and _passes(module, mutant):
                survivors.add(mutant.name)
                counts["harmless" if mutant.name in listed else "missed"] += 1
                click.echo(f"{mutant.name}\n" * (mutant.name not in listed), nl=False)
                continue
            counts["caught"] += 1
            if mutant.name not in caught:
                journal.add({"mutant": mutant.name, "source": digest})
        for name in sorted(name for name in listed - survivors if name.startswith((f"{module}.", f"{module}:"))):
            counts["listed in vain"] += 1
            click.echo(f"listed in vain: {name}")
    click.echo(", ".join(f"{count} {kind}" for kind, count in counts.items()))
    sys.exit(bool(counts["missed"] or counts["listed in vain"]))


if __name__ == "__main__":
    main()
