"""A chain's sides and relations as trees, one for each link."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lemmacheck.audit.formulas.chains import Chain
from lemmacheck.audit.formulas.notation import CLOSERS, OPENERS, UNCHECKED
from lemmacheck.audit.formulas.operators import limit
from lemmacheck.audit.formulas.parser import COUNTS, Lexicon, Unread
from lemmacheck.audit.formulas.ranges import law, membership
from lemmacheck.audit.formulas.terms import read_term, read_with
from lemmacheck.audit.text.tokens import Token, closing, joined
from lemmacheck.audit.trees import INFINITY, Tree, chosen, free, function, is_name, is_numeral, node, relation, symbol

_ORDERS = {"@O": "<~", "@O_cal": "<~", "@Theta": "~~", "@Omega": ">~"}


class Link(NamedTuple):
    left: list[Token]
    sign: Token
    right: list[Token]
    trees: Sequence[Tree]
    """What it says: one relation, or several for `\\in`, or none if it is unread."""
    reason: str = ""

    @property
    def letters(self) -> Tree:
        """Its letters, for when nothing else is known."""
        return node("and", *(symbol(t.text[1:]) for t in (*self.left, *self.right) if t.text[0] == "@"))


def letters_in_use(chains: Sequence[Chain]) -> tuple[set[str], set[str]]:
    """The names that stand alone in some term, and those that are applied to a single letter."""
    alone, applied = set(), set()
    for side in (side for chain in chains if chain.relations or len(chain.sides[0]) > 1 for side in chain.sides):
        for k, token in enumerate(side):
            if (
                token.text[0] == "@"
                and joined(side[k - 1 : k]) not in ("^", "\\nabla")
                and joined(side[k - 2 : k + 2]) != "^{@T}"
            ):
                indexed = joined(side[k + 1 : k + 2]) == "_"
                rest = side[(closing(side, k + 2) if indexed else k) + 1 :][:3]
                name = token.text[1:] + "_" * indexed
                if re.fullmatch(r"\(@\w+[),]", joined(rest)):
                    applied.add(name)
                elif joined(rest[:1]) not in ("(", "'"):
                    alone.add(name)
    return alone, applied


def _limit(left: Tree, right: list[Token], approach: list[Token], lexicon: Lexicon) -> Tree:
    """`approach` says what tends where; without it, the one whole number in sight tends to infinity."""
    if joined(right[:2]) == "\\as{":
        end = closing(right, 1)
        approach, right = right[2:end], right[end + 1 :]
    target, body = read_term(right, lexicon), Tree("symbol", "#")
    counts = (free(left) - free(target)) & set(COUNTS)
    if approach:
        shape = chosen(read_with(lambda parser, tokens: limit(parser, tokens, body), approach, lexicon))
    elif len(counts) == 1:
        shape = Tree("limit", counts.pop(), (body, INFINITY, Tree("set", "Nat")))
    else:
        raise Unread("it is not clear which variable tends where")
    if INFINITY in target.walk():
        raise Unread("a limit that is infinite is not read")
    return relation(shape._replace(args=(left, *shape.args[1:])), "=", target)


def _trees(left: Tree, sign: str, right: list[Token], approach: list[Token], lexicon: Lexicon) -> list[Tree]:
    if sign == "in":
        return membership(left, right, lexicon)
    if sign == "~":
        return [relation(left, "~", law([token for token in right if token.text != "\\iid"], lexicon))]
    if sign == "->":
        return [_limit(left, right, approach, lexicon)]
    if sign[0] == "\\":
        raise Unread("this relation is not one that can be checked" if sign in UNCHECKED else "it is not about numbers")
    if (
        sign == "="
        and len(right) > 3
        and right[0].text in _ORDERS
        and closing(right, 1, OPENERS, CLOSERS) == len(right) - 1
    ):
        return [relation(function("abs", left), _ORDERS[right[0].text], read_term(right[2:-1], lexicon))]
    tree = relation(left, sign if sign not in (":=", "=:", "?=") else "=", read_term(right, lexicon))
    if any(INFINITY in (side, *side.args[:1]) and not is_numeral(side) for side in map(chosen, tree.args)):
        raise Unread("a comparison with infinity is not read")
    return [tree._replace(args=tree.args[::-1]) if sign == "=:" else tree]


def read_links(chain: Chain, approach: list[Token], lexicon: Lexicon) -> Iterator[Link]:
    for left, sign, right in zip(chain.sides, chain.relations, chain.sides[1:]):
        left = left[closing(left, 1) + 1 :] if joined(left[:1]) == "\\as" else left
        try:
            if sign.text == "\\equiv" and is_name(chosen(read_term(left, lexicon))):
                sign = sign.saying(":=")
            yield Link(left, sign, right, _trees(read_term(left, lexicon), sign.text, right, approach, lexicon))
        except Unread as error:
            yield Link(left, sign, right, (), str(error))
