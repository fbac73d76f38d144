"""Lets pytest find a project's claims and property tests. Nothing more is loaded until it meets one."""

from collections.abc import Generator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from lemmacheck.run.project import Project

_PROJECT = pytest.StashKey["Project | None"]()


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "claim: a claim of a lemmacheck catalogue")


def _may_hold_claims(folder: Path) -> bool:
    file = folder / "pyproject.toml"
    return (folder / "proofs").is_dir() or (file.is_file() and b"lemmacheck" in file.read_bytes())


def _project(node: pytest.Collector) -> Project | None:
    """The project around a folder, looked up once."""
    if _PROJECT not in node.stash:
        node.stash[_PROJECT] = None
        if any(map(_may_hold_claims, (node.path, *node.path.parents))):
            from lemmacheck.pytest_items import project_around

            node.stash[_PROJECT] = project_around(node.path)
    return node.stash[_PROJECT]


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(
    file_path: Path, parent: pytest.Collector
) -> Generator[None, Sequence[pytest.Collector], Sequence[pytest.Collector]]:
    collectors = yield
    if file_path.suffix != ".py" or not (project := _project(parent)):
        return collectors
    from lemmacheck.pytest_items import CatalogueFile, belongs

    if not belongs(file_path, project):
        return collectors
    return [CatalogueFile.from_parent(parent, path=file_path, project=project)]
