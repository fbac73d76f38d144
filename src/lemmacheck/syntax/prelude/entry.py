"""One notion of the language, as text."""

from typing import NamedTuple


class Entry(NamedTuple):
    head: str
    body: str = ""
    where: str = ""
    inline: bool = False


def short(head: str, body: str, where: str = "") -> Entry:
    """An abbreviation, which is unfolded before any proof."""
    return Entry(head, body, where, inline=True)
