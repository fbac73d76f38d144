"""Certificates kept between runs. An entry is replayed and never believed, so a bad one is only a miss."""

import hashlib
from contextlib import suppress
from pathlib import Path

from lemmacheck.errors import InputError
from lemmacheck.outline import Lemma, Step
from lemmacheck.run.files import write_whole


def _outline(steps: tuple[Step, ...]) -> list[object]:
    return [(s.kind, s.text, s.given, s.values, _outline(s.using), _outline(s.proof)) for s in steps]


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.trouble: str | None = None
        """Why an entry could not be written. That costs a search in the next run, and nothing else."""

    def _path(self, lemma: Lemma) -> Path:
        """The outline is part of the key, or a broken one would pass here and fail wherever the cache is empty."""
        key = (lemma.id, lemma.claim, lemma.given, lemma.example, _outline(lemma.using), _outline(lemma.proof))
        return self.folder / f"{hashlib.sha256(ascii(key).encode()).hexdigest()[:32]}.json"

    def get(self, lemma: Lemma) -> str | None:
        try:
            return self._path(lemma).read_text("utf-8")
        except OSError, UnicodeError:
            return None

    def put(self, lemma: Lemma, certificate: str) -> None:
        try:
            if not self.folder.exists():
                write_whole(self.folder / ".gitignore", "*\n")
            write_whole(self._path(lemma), certificate)
        except (InputError, OSError) as error:
            self.trouble = str(error)

    def drop(self, lemma: Lemma) -> None:
        with suppress(OSError):
            self._path(lemma).unlink()
