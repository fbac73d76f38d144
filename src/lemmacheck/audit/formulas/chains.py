"""A formula's rows and columns as chains of relations, with the words between them."""

from dataclasses import dataclass, field

from lemmacheck.audit.formulas.notation import (
    CLOSERS,
    CONNECTIVES,
    OPENERS,
    RELATIONS,
    normalised,
    outside_brackets,
    split,
)
from lemmacheck.audit.text.layout import Formula
from lemmacheck.audit.text.tokens import Token, spelled

_OPERATORS = ("+", "-", "\\cdot", "/", "*", "\\pm")
_PUNCTUATION = (",", ";", ".", ":")


@dataclass
class Chain:
    """There is one side more than there are relations. With none, it is a mere mention."""

    display: bool
    sides: list[list[Token]] = field(default_factory=lambda: [[]])
    relations: list[Token] = field(default_factory=list)
    beside: Chain | None = None
    """The chain in whose margin this one stands."""

    @property
    def tokens(self) -> list[Token]:
        return [*self.sides[0], *(t for sign, side in zip(self.relations, self.sides[1:]) for t in (sign, *side))]

    @property
    def is_open(self) -> bool:
        """Whether it ends in a relation or an operator."""
        return self.sides[-1][-1].text in _OPERATORS if self.sides[-1] else bool(self.relations)


Piece = str | Chain


def _starts_afresh(row: list[Token]) -> bool:
    texts = [token.text for token in row if token.text not in ("&", "\\quad")]
    if texts[0] in RELATIONS or (texts[0] in _OPERATORS and texts[0] != "-"):
        return False
    margin = next((k for k, token in enumerate(row) if token.text[0] == '"'), len(row))
    has_relation = bool(outside_brackets(row[:margin], *RELATIONS))
    return margin == 0 or (has_relation and not (texts[0] == "-" and row[0].text in ("&", "\\quad")))


def _is_gap(chain: Chain, row: list[Token], k: int) -> bool:
    """Whether the space or column mark at `k` ends `chain`."""
    rest = [token for token in row[k:] if token.text not in ("&", "\\quad")]
    if not rest or not chain.sides[-1] or chain.is_open or rest[0].text in RELATIONS:
        return False
    related = bool(outside_brackets(rest, *RELATIONS))
    return (related and bool(chain.relations)) if rest[0].text in _OPERATORS else related or bool(chain.relations)


class _Rows:
    def __init__(self, display: bool) -> None:
        self.display = display
        self.pieces: list[Piece] = []
        self.main: Chain | None = None
        """The chain that the next row may continue."""

    def read(self, row: list[Token]) -> None:
        if all(token.text in ("&", "\\quad") for token in row):
            return
        continues = self.main is not None and (self.main.is_open or not _starts_afresh(row))
        chain = self.main if continues else None
        if not continues and self.pieces and self.pieces[-1] not in _PUNCTUATION:
            self.pieces.append(";")
        in_margin, depth = False, 0
        for k, token in enumerate(row):
            text = token.text
            depth -= text in CLOSERS
            decimal = text == "." and k + 1 < len(row) and row[k + 1].text.isdigit()
            if depth > 0 or (text in CLOSERS and chain):
                assert chain
                chain.sides[-1] += [token] if text not in ("\\quad", "&", "\\\\") or _in_environment(chain) else []
            elif text in ("&", "\\quad"):
                if chain and _is_gap(chain, row, k):
                    chain, in_margin = None, in_margin or not _is_statement(row[k:])
                    self.pieces.append(",")
            elif text[0] == '"' or text in CONNECTIVES or (text in _PUNCTUATION and not decimal):
                self.pieces += [text.lstrip('"\\')] * (text != '"')
                in_margin = text not in CONNECTIVES and (
                    in_margin or (text[0] == '"' and chain is not None and text != '"and')
                )
                chain = None
            elif text == "(" and chain is None and k + 1 < len(row) and _is_aside(row, k):
                continue
            elif text not in CLOSERS:
                if chain is None:
                    chain = Chain(self.display, beside=self.main if in_margin else None)
                    self.pieces.append(chain)
                    self.main = self.main if in_margin else chain
                if text in RELATIONS:
                    if chain.sides[-1] or not chain.relations or chain.relations[-1].text != text:
                        chain.relations.append(token)
                        chain.sides.append([])
                elif not (text in _OPERATORS and chain.is_open and chain.sides[-1] and _repeats(chain, row, k)):
                    chain.sides[-1].append(token)
            if text == ")" and depth < 0 and chain:
                chain.sides[-1].pop()
            depth = max(depth, 0) + (text in OPENERS)


def _repeats(chain: Chain, row: list[Token], k: int) -> bool:
    """Whether a row opens with the operator that ended the one before."""
    return chain.sides[-1][-1].text == row[k].text and all(token.text in ("&", "\\quad") for token in row[:k])


def _in_environment(chain: Chain) -> bool:
    return any(token.text == "\\begin" for token in chain.sides[-1])


def _is_statement(rest: list[Token]) -> bool:
    first = next(token.text for token in rest if token.text not in ("&", "\\quad"))
    return first in ('"and', *CONNECTIVES) or (first[0] != '"' and first != "(" and bool(outside_brackets(rest, "=")))


def _is_aside(row: list[Token], k: int) -> bool:
    """Whether the bracket at `k` holds words or a relation, as in `(x > 0)`, and so belongs to no term."""
    inside = row[k + 1 :]
    return k > 0 and (
        inside[0].text[0] == '"' or bool(outside_brackets(split(inside, ")")[0][: _end(inside)], *RELATIONS))
    )


def _end(inside: list[Token]) -> int:
    depth = 0
    for k, token in enumerate(inside):
        depth += (token.text in OPENERS) - (token.text in CLOSERS)
        if depth < 0:
            return k
    return len(inside)


def _is_name(side: list[Token]) -> bool:
    return bool(side) and side[0].text[0] == "@" and (len(side) == 1 or side[1].text in ("_", "'", "^"))


def _lists_spelled_out(pieces: list[Piece]) -> list[Piece]:
    """`a, b > 0` and `0 < a, b < 1` speak of both names, and `i = 1, ..., n` of a set."""
    result: list[Piece] = []
    listed: list[Chain] = []
    for piece in pieces:
        if not isinstance(piece, Chain):
            listed = listed if piece == "," else []
        elif not piece.relations and listed and _takes_list(listed[0]):
            listed[0].sides[-1][-1:] = [piece.sides[0][0].saying(","), *piece.sides[0], listed[0].sides[-1][-1]]
            result.pop()
            continue
        else:
            if piece.relations and piece.relations[0].text != ":=" and _is_name(piece.sides[0]):
                _share(listed, piece)
            listed = [piece] if piece.relations else [*listed, piece]
        result.append(piece)
    return result


def _takes_list(chain: Chain) -> bool:
    """Makes `i = 1` into `i in {1}`, to which more can be added."""
    if [sign.text for sign in chain.relations] == ["="] and len(chain.sides[0]) == 1 and len(chain.sides[1]) == 1:
        place = chain.relations[0]
        chain.relations[0] = place.saying("in")
        chain.sides[1] = [*spelled("\\{", place), *chain.sides[1], place.saying("\\}")]
    return [sign.text for sign in chain.relations] == ["in"] and chain.sides[1][-1:] == [
        chain.relations[0].saying("\\}")
    ]


def _share(listed: list[Chain], last: Chain) -> None:
    first = listed[0] if listed else last
    bracketing = len(first.relations) == len(last.relations) == 1 and first is not last
    if bracketing and first.sides[0] and first.sides[0][0].text.isdigit() and _is_name(first.sides[1]):
        if {first.relations[0].text, last.relations[0].text} <= {"<", "<="}:
            low, sign = first.sides[0], first.relations[0]
            first.relations, first.sides = [sign, *last.relations], [*first.sides, last.sides[1]]
            for chain in listed[1:]:
                chain.relations, chain.sides = list(first.relations), [low, chain.sides[0], last.sides[1]]
            last.relations, last.sides = [sign, *last.relations], [low, *last.sides]
        return
    elided = any(chain.sides[0][0].text == "\\dots" for chain in listed if not chain.relations)
    for chain in listed if last.relations[0].text != "=" and not elided else ():
        if not chain.relations and _is_name(chain.sides[0]):
            chain.relations, chain.sides = list(last.relations), [chain.sides[0], *last.sides[1:]]


def pieces_of(formula: Formula, unfinished: Chain | None = None) -> list[Piece]:
    """`unfinished` is a chain that the formula before broke off, and that this one may continue."""
    tokens = normalised(formula.tokens)
    while len(tokens) > 2 and tokens[0].text == "{" and _end(tokens[1:]) == len(tokens) - 2:
        tokens = tokens[1:-1]
    rows = _Rows(formula.display)
    rows.main = unfinished
    for row in split(tokens, "\\\\"):
        rows.read(row)
    return _lists_spelled_out([p for p in rows.pieces if not isinstance(p, Chain) or p.tokens])
