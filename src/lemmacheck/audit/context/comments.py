"""Comments that are addressed to lemmacheck."""

import re
from typing import NamedTuple

from lemmacheck.audit.formulas.chains import Chain
from lemmacheck.audit.formulas.notation import FUNCTIONS, GREEK
from lemmacheck.audit.text.layout import Formula, trails
from lemmacheck.audit.text.tokens import DIRECTIVE, Token, spelled
from lemmacheck.errors import InputError

_USAGE = {"assume": r".+", "skip": r".*", "off": r".*", "on": r".*", "claim": r"\S+(?: [0-9a-f]{8})?"}
_PLAIN = {"Nat": "\\mathbb{N}", "Int": "\\mathbb{Z}", "Real": "\\mathbb{R}", "and": ",", "oo": "\\infty", "!=": "\\ne "}


class Comment(NamedTuple):
    command: str
    argument: str
    place: Token

    @property
    def trails(self) -> bool:
        return trails(self.place)

    @property
    def formula(self) -> Formula:
        """The argument, which may be LaTeX or plain: `\\delta \\le 1` or `delta <= 1`."""
        words = "|".join([*GREEK, *FUNCTIONS, "in"])
        text = re.sub(rf"(?<![\\A-Za-z])(?:{words})(?![A-Za-z])", r"\\\g<0>", self.argument.replace("$", ""))
        text = re.sub(r"(?<!\\)\b(?:Nat|Int|Real|and|oo)\b|!=", lambda word: _PLAIN[word[0]], text)
        text = re.sub(r"\^(\([^()]*\)|-?[0-9.]+)", r"^{\1}", text.replace("~", "\\sim "))
        return Formula(spelled(text, self.place), False)


def read_comment(token: Token) -> Comment:
    match = DIRECTIVE.fullmatch(token.text)
    command, _, argument = " ".join((match[1] if match else "").split()).partition(" ")
    command = command.lower().rstrip(":")
    if command not in _USAGE or not re.fullmatch(_USAGE[command], argument):
        raise InputError(
            f"{token.place}: after `lemmacheck:` write `assume FORMULA`, `skip`, `off`, `on` or `claim ID`"
        )
    return Comment(command, argument, token)


class Comments:
    """Those that wait for the step that they apply to."""

    def __init__(self) -> None:
        self.waiting: list[Comment] = []
        self.off = False

    def switch(self, place: Token | None) -> None:
        """Obeys each `off` and `on` that comes before this place."""
        for comment in [c for c in self.waiting if c.command in ("off", "on") and (not place or _precedes(c, place))]:
            self.off = comment.command == "off"
            self.waiting.remove(comment)

    def on(self, chain: Chain) -> list[Comment]:
        """A comment at the end of a line is about that line, and one on a line of its own about the next formula."""
        self.switch(chain.relations[0])
        lines = {sign.line for sign in chain.relations}
        found = [c for c in self.waiting if c.command in ("skip", "claim")]
        return [c for c in found if (c.place.line in lines if c.trails else _precedes(c, chain.relations[-1]))]


def _precedes(comment: Comment, place: Token) -> bool:
    return comment.place.source is not place.source or comment.place.start < place.start
