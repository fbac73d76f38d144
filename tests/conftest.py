import json
import os
import signal
import sys
import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner

from lemmacheck.cli.group import lemmacheck

# A suite that is started in the background ignores Ctrl-C, and would pass that on to the commands that it interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def outside_github(monkeypatch):
    for name in ("GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "GITHUB_WORKSPACE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


class Folder:
    """An empty current folder, in which commands run in this process and so share its warm workers."""

    def __init__(self, path):
        self.path = path

    def write(self, name, text):
        """A Python file gets the imports that a catalogue needs."""
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        head = "from lemmacheck import checks, control, have, lemma\n" * name.endswith(".py")
        path.write_text(head + textwrap.dedent(text).lstrip("\n"), "utf-8")
        return path

    def run(self, *args, status=0, input=None):
        result = CliRunner().invoke(lemmacheck, list(map(str, args)), input=input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    def json(self, *args, status=0):
        return json.loads(self.run(*args, "--json", status=status).stdout)

    def claims(self, *args, status=0):
        return {claim["id"]: claim for claim in self.json("check", *args, status=status)["claims"]}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Folder(tmp_path)
