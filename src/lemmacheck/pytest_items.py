"""Claims and property tests as pytest items."""

import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

from lemmacheck.errors import InputError
from lemmacheck.marks import mark_of
from lemmacheck.outline import DECLARED, Lemma
from lemmacheck.report import details, terminal
from lemmacheck.run import catalogue, importing, pool
from lemmacheck.run.ledger import Ledger
from lemmacheck.run.project import Project, find
from lemmacheck.run.runner import Runner

_LEDGERS = pytest.StashKey[dict[Path, Ledger]]()


def project_around(folder: Path) -> Project:
    try:
        return find(folder)
    except InputError as error:
        raise pytest.UsageError(str(error)) from None


def belongs(file: Path, project: Project) -> bool:
    """Without `[tool.lemmacheck]`, a folder called `proofs` may be anything, so its files must import lemmacheck."""
    inside = any(file.resolve().is_relative_to(folder) for folder in (*project.proofs, *project.properties))
    return inside and catalogue.is_source(file) and (project.configured or catalogue.mentions_lemmacheck(file))


class CatalogueFile(pytest.Module):
    def __init__(self, *, project: Project, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.project = project

    def _getobj(self) -> ModuleType:
        file = self.path.resolve()
        if (package := importing.module_name(file.parent)) not in sys.modules:
            pytest.register_assert_rewrite(package)
        try:
            module = importing.load(file, self.project.root)
            list(catalogue.marked_tests(module))
        except (Exception, SystemExit) as error:
            place, message = catalogue.problem_in(file, error)
            raise self.CollectError(terminal.inert(f"{importing.shown(place.file)}:{place.line}: {message}")) from None
        return module

    def istestfunction(self, obj: object, name: str) -> bool:
        return mark_of(obj) is not None or super().istestfunction(obj, name)

    def collect(self) -> Iterator[pytest.Item | pytest.Collector]:
        for lemma in vars(self.obj).get(DECLARED, []):
            yield Claim.from_parent(self, name=terminal.one_line(lemma.id), lemma=lemma, project=self.project)
        for node in super().collect():
            if mark := mark_of(getattr(node, "obj", None)):
                node.extra_keyword_matches.update(mark.ids)
            yield node


class Claim(pytest.Item):
    """Passes if the claim is verified by its proof and its derived test. An open claim is an expected failure."""

    def __init__(self, *, lemma: Lemma, project: Project, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.lemma, self.project = lemma, project
        self.add_marker("claim")

    def runtest(self) -> None:
        with pool.opened(1) as workers:
            runner = Runner(self.project, workers, extras=["links if surprised"])
            runner.ledger = self.config.stash.setdefault(_LEDGERS, {}).setdefault(self.project.root, runner.ledger)
            claim = runner.run([self.lemma], [])[0].to_json()
        if claim["status"] == "failed":
            lines = [terminal.one_line(f"{claim['id']}: {claim['failure']}")]
            pytest.fail("\n".join(lines + terminal.detail_lines(details.failure(claim))), pytrace=False)
        if claim["status"] == "open":
            pytest.xfail(terminal.one_line(f"not proved: {claim['reason']}"))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.lemma.place.line - 1, self.name
