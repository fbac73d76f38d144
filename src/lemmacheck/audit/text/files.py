"""From paths to the tokens of each document. Nothing outside the project's folder is opened."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from json.decoder import scanstring  # type: ignore[attr-defined]
from json.scanner import py_make_scanner  # type: ignore[attr-defined]
from pathlib import Path
from typing import Any, NamedTuple

from lemmacheck.audit.text.macros import Expander
from lemmacheck.audit.text.markup import markup_tokens
from lemmacheck.audit.text.tokens import PARAGRAPH, Source, Token, tokenize
from lemmacheck.errors import InputError

MAX_BYTES = 50_000_000
MAX_INPUTS = 2_000
MAX_DEPTH = 30
_TEX, _MARKDOWN = (".tex", ".ltx", ".latex"), (".md", ".markdown", ".qmd", ".rmd", ".mdx")
SUFFIXES = (*_TEX, *_MARKDOWN, ".ipynb", ".txt")
_NOT_DOCUMENTS = ("node_modules", "venv", "site-packages", "__pycache__", "_build", "_site", "_book")


class Document(NamedTuple):
    tokens: list[Token]
    files: list[Path]
    """Its own file, then those that it inputs."""
    warnings: list[str]


def _text(path: Path) -> str:
    try:
        if not path.is_file():
            raise InputError(f"{path}: no such file")
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: a document may have {MAX_BYTES // 10**6} MB")
        text = path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if "\0" in text:
        raise InputError(f"{path}: this is not UTF-8 text; save it as UTF-8")
    return text


class _Placed(str):
    """A JSON string that knows its position in the file."""

    at = 0


def _placed(text: str, at: int, strict: bool) -> tuple[str, int]:
    value, end = scanstring(text, at, strict)
    placed = _Placed(value)
    placed.at = at
    return placed, end


def _cells(file: Source) -> Iterator[Source]:
    decoder: Any = json.JSONDecoder()
    decoder.parse_string = _placed
    decoder.scan_once = py_make_scanner(decoder)
    try:
        for number, cell in enumerate(decoder.decode(file.text)["cells"], 1):
            if cell["cell_type"] == "markdown":
                parts: list[Any] = [cell["source"]] if isinstance(cell["source"], str) else cell["source"]
                yield Source(
                    file.file, [(file.line(p.at), re.sub("\r\n?", "\n", p).replace("\0", "")) for p in parts], number
                )
    except json.JSONDecodeError as error:
        raise InputError(f"{file.file}:{error.lineno}: this is not a notebook: {error.msg}") from None
    except KeyError, TypeError, AttributeError, ValueError, RecursionError:
        raise InputError(f"{file.file}: this is not a notebook: it needs `cells`, each with a `source`") from None


def project_folder(path: Path) -> Path:
    """The nearest folder that holds `.git` or `pyproject.toml`, or else the document's own."""
    folder = (path if path.is_dir() else path.parent).resolve()
    marked = (f for f in (folder, *folder.parents) if (f / ".git").exists() or (f / "pyproject.toml").exists())
    return next(marked, folder)


class _Reader:
    def __init__(self, path: Path, root: Path) -> None:
        self.path, self.root, self.base = path, root, path.parent
        self.files, self.inputs = [path], 0
        self.warnings: list[str] = []
        self.lineage: dict[Source, tuple[Path, ...]] = {}
        self.expander = Expander(self.opened)

    def tokens(self, path: Path, lineage: tuple[Path, ...] = ()) -> list[Token]:
        source, suffix = Source.of(str(path), _text(path)), path.suffix.lower()
        self.lineage[source] = (*lineage, path.resolve())
        if suffix == ".ipynb":
            cells = [cell for cell in _cells(source) if cell.text]
            return [t for cell in cells for t in (*markup_tokens(cell, True), Token(PARAGRAPH, cell, 0, 0))]
        if suffix in _TEX or lineage or re.search(r"(?m)^\\documentclass", source.text) and suffix not in _MARKDOWN:
            return list(tokenize(source))
        return list(markup_tokens(source, suffix in _MARKDOWN))

    def opened(self, command: Token, name: str, suffix: str) -> Sequence[Token]:
        folders = (self.base, Path(command.source.file).parent)
        paths = [Path(os.path.normpath(folder / file)) for folder in folders for file in (name + suffix, name)]
        inside = [path for path in paths if Path(os.path.realpath(path)).is_relative_to(self.root)]
        path = next((path for path in inside[:: 2 if suffix == ".sty" else 1] if os.path.isfile(path)), None)
        lineage = self.lineage.get(command.source, (self.path.resolve(),))
        if suffix == ".sty" and (path is None or path in self.files):
            return []
        if path is None and len(inside) < len(paths) and not set(paths[:2]) <= set(inside):
            raise InputError(f"{command.place}: `{name}` is outside the project's folder, {self.root}; see --root")
        if path is None:
            self.warnings.append(f"{command.place}: `{name}` was not found, so it was not read")
            return []
        if path.resolve() in lineage:
            raise InputError(f"{command.place}: `{name}` inputs itself")
        self.inputs += 1
        if self.inputs > MAX_INPUTS or len(lineage) > MAX_DEPTH:
            raise InputError(f"{command.place}: a document may input {MAX_INPUTS:,} files, {MAX_DEPTH} deep")
        self.files.append(path)
        return self.tokens(path, lineage)

    def parent(self) -> Path | None:
        """The file with a preamble that inputs this one, in the same folder or one of the two above it."""
        inputs = re.compile(
            rf"(?m)^[^%\n]*\\(?:input|include|subfile)\s*\{{(?:[^{{}}]*/)?{re.escape(self.path.stem)}[.}}]"
        )
        for folder in self.path.resolve().parents[:3]:
            for path in sorted(folder.glob("*.tex")):
                if path.is_file() and path.resolve().is_relative_to(self.root) and path != self.path.resolve():
                    text = path.read_text(encoding="utf-8-sig", errors="replace")
                    if "\\begin{document}" in text and inputs.search(text):
                        return path
        return None

    def read(self) -> Document:
        tokens = self.tokens(self.path)
        if self.path.suffix.lower() in _TEX and not _is_whole(self.path) and (parent := self.parent()):
            self.base = parent.parent
            for token in self.expander.expand(self.tokens(parent)):
                if token.text == "\\begin:document":
                    break
        try:
            return Document(list(self.expander.expand(tokens)), self.files, self.warnings)
        except RecursionError:
            raise InputError(f"{self.path}: a macro in the name of an `\\input` expands without end") from None


def _is_whole(path: Path) -> bool:
    return path.suffix.lower() in _TEX and "\\begin{document}" in _text(path)


def _within(folder: Path) -> list[Path]:
    """A folder's documents, those with a preamble first, so that their chapters are read as parts of them."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in _NOT_DOCUMENTS)
        found += [Path(parent, name) for name in sorted(names) if name[0] != "." and name.lower().endswith(SUFFIXES)]
    found = [path for path in found if path.is_file() and path.resolve().is_relative_to(folder.resolve())]
    if not found:
        raise InputError(f"{folder}: no documents here; they end in {', '.join(SUFFIXES)}")
    return sorted(found, key=lambda path: not _is_whole(path))


def read_documents(paths: Iterable[Path], root: Path | None = None) -> Iterator[Document]:
    """Each file is read once, either by itself or as an input of another."""
    seen: set[Path] = set()
    for given in paths:
        if given.is_file() and given.suffix.lower() not in (*SUFFIXES, ""):
            raise InputError(f"{given}: cannot read this kind of file; documents end in {', '.join(SUFFIXES)}")
        folder = root.resolve() if root else project_folder(given)
        for path in _within(given) if given.is_dir() else [given]:
            if path.resolve() not in seen:
                document = _Reader(path, folder).read()
                seen.update(file.resolve() for file in document.files)
                yield document
