"""Files with one JSON object a line: corpus files, and the journals that make long runs resumable."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import click

CORPUS = sorted((Path(__file__).parent / "corpus").glob("*.jsonl"))
TRUTHS = ("proved", "refuted", "undefined", "vacuous")
Row = dict[str, Any]


class Case(NamedTuple):
    id: str
    area: str
    given: list[str]
    claim: str
    truth: str


def _content(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise click.UsageError(f"cannot read {path} as UTF-8 text: {error}") from None


def _rows(path: Path, text: str, keys: Iterable[str]) -> Iterator[tuple[str, Row]]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                row = json.loads(line)
            except ValueError as error:
                raise click.UsageError(f"{path}:{number}: not a JSON object on one line: {error}") from None
            if missing := [key for key in keys if not isinstance(row, dict) or key not in row]:
                raise click.UsageError(f"{path}:{number}: `{missing[0]}` is missing")
            yield f"{path}:{number}", row


def read_cases(paths: Iterable[Path] = CORPUS) -> list[Case]:
    cases: dict[str, Case] = {}
    for path in paths:
        for place, row in _rows(path, _content(path), Case._fields):
            case = Case(*(row[key] for key in Case._fields))
            texts = [case.id, case.area, case.claim, *(case.given if isinstance(case.given, list) else [None])]
            if case.truth not in TRUTHS or not all(isinstance(text, str) for text in texts):
                raise click.UsageError(
                    f"{place}: `id`, `area` and `claim` are strings, `given` is a list of them, "
                    f"and `truth` is one of {', '.join(TRUTHS)}"
                )
            if cases.setdefault(case.id, case) != case:
                raise click.UsageError(f"{place}: another statement has the id `{case.id}`")
    return list(cases.values())


class Journal:
    """The rows of a file, or of none, that have these keys. A row that an interruption cut short is dropped."""

    def __init__(self, path: Path | None, keys: tuple[str, ...]) -> None:
        self._path = path
        text = _content(path) if path and path.exists() else ""
        whole = text[: text.rfind("\n") + 1]
        self.rows = [row for _, row in _rows(path, whole, keys)] if path else []
        if path and (torn := text[len(whole) :]):
            opening = f'{{"{keys[0]}": '
            if not (torn.startswith(opening) or opening.startswith(torn)):
                raise click.UsageError(f"{path} is not a results file of this command")
            with path.open("rb+") as file:
                file.truncate(file.read().rfind(b"\n") + 1)
        self._append("")

    def _append(self, text: str) -> None:
        if self._path:
            try:
                with self._path.open("a", encoding="utf-8") as file:
                    file.write(text)
            except OSError as error:
                raise click.UsageError(f"cannot write {self._path}: {error.strerror}") from None

    def add(self, row: Row) -> None:
        self.rows.append(row)
        self._append(json.dumps(row) + "\n")
