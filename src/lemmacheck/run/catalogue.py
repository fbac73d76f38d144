"""The claims and property tests that a project's files declare."""

import os
import re
import traceback
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from fnmatch import fnmatchcase
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from lemmacheck import marks
from lemmacheck.errors import InputError, LemmacheckError
from lemmacheck.outline import DECLARED, Lemma, Place
from lemmacheck.run import importing
from lemmacheck.run.ledger import with_uses
from lemmacheck.run.project import Project


class Problem(NamedTuple):
    place: Place
    message: str


class PropertyTest(NamedTuple):
    file: Path
    name: str
    ids: tuple[str, ...]
    is_control: bool
    place: Place

    def covers(self, claim: str) -> bool:
        return any(is_within(claim, id) for id in self.ids)


@dataclass
class Catalogue:
    project: Project
    lemmas: list[Lemma] = field(default_factory=list)
    tests: list[PropertyTest] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    declared: list[str] = field(default_factory=list)
    """The ids of all the claims that were read, selected or not."""

    def named(self, id: str) -> list[Lemma]:
        """The claim with this id, or else its parts."""
        found = [lemma for lemma in self.lemmas if lemma.id == id]
        if found := found or [lemma for lemma in self.lemmas if is_within(lemma.id, id)]:
            return found
        broken = "".join(f"\n{importing.shown(p.place.file)}:{p.place.line}: {p.message}" for p in self.problems)
        raise InputError(f"no claim has the id `{id}`{_suggestion(id, self.declared)}{broken}")


def is_within(claim: str, id: str) -> bool:
    """Whether `claim` is the claim `id` or one of its parts."""
    return claim == id or claim.startswith(id + ".")


def _suggestion(id: str, ids: Sequence[str]) -> str:
    return "".join(f"; did you mean `{close}`?" for close in get_close_matches(id, ids, 1))


def is_source(file: Path) -> bool:
    return file.suffix == ".py" and file.name != "conftest.py" and not file.name.startswith(".")


def mentions_lemmacheck(file: Path) -> bool:
    """Outside a project's own folders, only such files are imported: any other script might do anything."""
    return file.is_file() and re.search(rb"\b(from|import)\s+lemmacheck\b", file.read_bytes()) is not None


def _sources(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(f for f in folders if f[0] != "." and not Path(folder, f, "pyvenv.cfg").exists())
        yield from filter(is_source, (Path(folder, name) for name in sorted(names)))


def _all_sources(paths: Iterable[Path]) -> list[Path]:
    return [file for path in paths for file in _sources(path)]


def problem_in(file: Path, error: BaseException) -> Problem:
    """What went wrong while a file was imported, at the last line of the user's own that was running."""
    place, message = Place(str(file), 1), f"{type(error).__name__}: {error}"
    for frame, line in traceback.walk_tb(error.__traceback__):
        if frame.f_globals.get("__name__", "").startswith(importing.PACKAGE):
            place = Place(frame.f_code.co_filename, line)
    if isinstance(error, SyntaxError) and error.filename:
        place, message = Place(error.filename, error.lineno or 1), f"SyntaxError: {error.msg}"
    elif isinstance(error, LemmacheckError):
        message = str(error)
    elif isinstance(error, ModuleNotFoundError) and (Path(place.file).parent / f"{error.name}.py").exists():
        message += f"; import a neighbouring file as `from .{error.name} import ...`"
    return Problem(place, re.sub(rf"{importing.PACKAGE}[^']*\.", ".", message))


def marked_tests(module: ModuleType) -> Iterator[tuple[str, marks.Mark]]:
    for name, value in vars(module).items():
        if mark := marks.mark_of(value):
            if hasattr(value, "hypothesis") and not hasattr(mark.test, "hypothesis"):
                raise InputError(f"put `@checks` or `@control` above `@given` on `{name}`")
            yield name, mark


class _Reader:
    """Reads each file once. A broken one is a problem, and the others are read all the same."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.lemmas: dict[Path, list[Lemma]] = {}
        self.tests: dict[int, PropertyTest] = {}
        self.problems: list[Problem] = []
        self._first_mark = len(marks.made)

    def read(self, files: Iterable[Path]) -> None:
        for file in (file for file in files if file not in self.lemmas):
            self.lemmas[file] = []
            try:
                module = importing.load(file, self.project.root)
                for name, mark in list(marked_tests(module)):
                    self.tests.setdefault(id(mark), PropertyTest(file, name, mark.ids, mark.is_control, mark.place))
                self.lemmas[file] = vars(module).get(DECLARED, [])
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                self.problems.append(problem_in(file, error))

    def distinct(self) -> list[Lemma]:
        """With those that are only imported, so that one id never stands for two lemmas."""
        first: dict[str, Lemma] = {}
        own = [lemma for lemmas in self.lemmas.values() for lemma in lemmas]
        for lemma in [*own, *with_uses(own)]:
            other = first.setdefault(lemma.id, lemma)
            if (other.claim, other.given, other.place) != (lemma.claim, lemma.given, lemma.place):
                where = f"{importing.shown(other.place.file)}:{other.place.line}"
                self.problems.append(Problem(lemma.place, f"the id `{lemma.id}` is already declared at {where}"))
        return list(first.values())

    def report_strays(self, ids: Sequence[str], wanted: set[str]) -> None:
        """Tests that would silently check nothing."""
        for mark in marks.made[self._first_mark :]:
            if id(mark) not in self.tests and Path(mark.place.file) in self.lemmas:
                message = "this test cannot be found: give it a name of its own, at the top level of its file"
                self.problems.append(Problem(mark.place, message))
        for test in self.tests.values():
            for name in sorted(wanted.intersection(test.ids)):
                if not any(is_within(claim, name) for claim in ids):
                    message = f"`{test.name}` names `{name}`, and no claim has that id{_suggestion(name, ids)}"
                    self.problems.append(Problem(test.place, message))


def _files(project: Project, path: Path) -> list[Path]:
    folders = [*project.proofs, *project.properties]
    if path.is_file() and path.suffix != ".py":
        raise InputError(f"{importing.shown(path)} is not a Python file; for a document, use `lemmacheck audit`")
    if path == project.root and project.exists:
        return _all_sources(folders)
    trusted = path.is_file() or any(path.is_relative_to(folder) for folder in folders)
    return [file for file in _sources(path) if trusted or mentions_lemmacheck(file)]


def load(project: Project, paths: Sequence[Path] = (), patterns: Sequence[str] = (), tests: bool = True) -> Catalogue:
    """The claims that `paths` declare or test, whose ids contain a pattern, with the project's tests of them."""

    def matches(id: str) -> bool:
        return not patterns or any(p in id or fnmatchcase(id, f"*{p}*") for p in patterns)

    if not paths and not project.exists:
        raise InputError(
            "found no `proofs` folder and no [tool.lemmacheck] here or above; "
            "give a path, start a project with `lemmacheck init`, or try `--bundled`"
        )
    reader = _Reader(project)
    files = [file for path in paths or [project.root] for file in _files(project, path.resolve())]
    only_tests = set(_all_sources(project.properties)) - set(_all_sources(project.proofs))
    reader.read(file for file in files if tests or file not in only_tests)
    tested = {name for test in reader.tests.values() for name in test.ids}
    chosen = {lemma.id for lemmas in reader.lemmas.values() for lemma in lemmas}
    if tested:
        reader.read(_all_sources(project.proofs))
    if tests and any(
        file.is_relative_to(folder) for file in files for folder in (*project.proofs, *project.properties)
    ):
        reader.read(_all_sources(project.properties))
    everything = reader.distinct()
    ids = [lemma.id for lemma in everything]
    if tests and not reader.problems:
        reader.report_strays(ids, set(filter(matches, tested)))
    lemmas = [
        lemma
        for lemma in everything
        if matches(lemma.id) and (lemma.id in chosen or any(is_within(lemma.id, name) for name in tested))
    ]
    if not lemmas and not reader.problems:
        raise InputError(
            f"no claim's id contains {' or '.join(patterns)}" if chosen else "these files declare no claim"
        )
    selected = [test for test in reader.tests.values() if tests and any(test.covers(lemma.id) for lemma in lemmas)]
    return Catalogue(project, lemmas, selected, list(dict.fromkeys(reader.problems)), ids)
