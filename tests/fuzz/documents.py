"""Fuzzes the reader of documents: `python -m tests.fuzz.documents -max_total_time=300`.

An input is read as LaTeX and as Markdown. It must give steps that can be put to the prover, or an `InputError`.
"""

import re
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

from tests.fuzz.driver import fuzz

with atheris.instrument_imports(include=["lemmacheck"]):
    from lemmacheck.audit.context.reader import read_steps
    from lemmacheck.audit.formulas.parser import Unread
    from lemmacheck.audit.text.files import read_documents
    from lemmacheck.audit.trees import show
    from lemmacheck.audit.verdicts.problems import Problem
    from lemmacheck.errors import InputError

SEEDS = re.findall(r'r"+([^"]*\$[^"]*)"', (Path(__file__).parent.parent / "test_audit.py").read_text("utf-8"))
_FOLDER = tempfile.TemporaryDirectory()


def check(data: bytes) -> None:
    for name in ("note.tex", "note.md"):
        (path := Path(_FOLDER.name, name)).write_bytes(data)
        with suppress(InputError):
            for document in read_documents([path], path.parent):
                for step in (step for step in read_steps(document.tokens)[0] if step.tree):
                    with suppress(Unread):
                        problem = Problem(step, step.facts)
                        assert show(problem.claim) and problem.conventions(generous=True) is not None


if __name__ == "__main__":
    fuzz(check, SEEDS)
