"""Comments that are addressed to lemmacheck."""

import re
from typing import NamedTuple

from lemmacheck.audit.layout import Formula, trails
from lemmacheck.audit.notation import FUNCTIONS, GREEK
from lemmacheck.audit.tokens import DIRECTIVE, Token, spelled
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
