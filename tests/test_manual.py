"""Runs the examples of the README and the manual. A page's blocks run in order, in one folder of its own.

`console`: each `$` line runs, and must print what follows it. `pycon`: a doctest. `python`: runs. A block whose first
line is a comment with a file name is written to that file instead. `sh` is for installing, which `test_install.py` and
`.ci/run` do. In output, `...` stands for anything, and times, counts of examples and lists of engines may differ.
"""

import doctest
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def steady(text):
    text = re.sub(r"\d+\.\d+ ?s\b|\d+ examples?", "#", text)
    return " ".join(re.sub(r"\b(arb|flint|z3)(,? (flint|z3))*\b", "#", text).split())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples(page, folder, monkeypatch):
    text, names = page.read_text("utf-8"), {"__name__": "manual"}
    if page.name == "README.md":
        monkeypatch.chdir(ROOT)
    for language, block in re.findall(r"^```(\w*)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
        if file := re.match(r"[#%] ([\w./-]+\.\w+)\n", block):
            Path(file[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(file[1]).write_text(block, "utf-8")
        elif language == "python":
            exec(compile(block, page.name, "exec"), names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False).failed
            names = test.globs
        elif language == "console":
            for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
                command, _, expected = example.partition("\n")
                output = subprocess.getoutput(command)
                pattern = ".*".join(re.escape(part.strip()) for part in steady(expected).split("..."))
                assert re.fullmatch(pattern, steady(output)), f"$ {command}\n{output}"
