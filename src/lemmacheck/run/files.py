"""Writing a file so that a reader sees all of it or none of it."""

import os
import secrets
from pathlib import Path

from lemmacheck.errors import InputError


def write_whole(path: Path, text: str) -> None:
    """If this fails, for a full disk or any other cause, an earlier file of that name is left as it was."""
    data = text.encode(errors="backslashreplace")
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device cannot be replaced
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
        try:
            draft.write_bytes(data)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
