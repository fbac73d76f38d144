"""Events, expectations, probabilities and indicators."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from lemmacheck.audit.formulas.notation import CLOSERS, OPENERS, RELATIONS, outside_brackets, split
from lemmacheck.audit.formulas.parser import BRACKETS, Parser, Unread
from lemmacheck.audit.text.tokens import Token, closing
from lemmacheck.audit.trees import ORDERS, Tree, function, node, relation


def condition(parser: Parser, tokens: list[Token]) -> Tree:
    for op, words in (("or", ('"or', "\\cup", "\\vee")), ("and", (",", '"and', "\\cap", "\\wedge"))):
        if len(parts := split(tokens, *words)) > 1:
            return node(op, *(condition(parser, part) for part in parts))
    signs = [tokens[k].text for k in outside_brackets(tokens, *RELATIONS)]
    if not signs and tokens and tokens[0].text in BRACKETS and closing(tokens, 0, OPENERS, CLOSERS) == len(tokens) - 1:
        with parser.deeper():
            return condition(parser, tokens[1:-1])
    if not signs or not set(signs) <= {"=", "!=", *ORDERS}:
        raise Unread("an event is not understood")
    sides = [parser.read(part) for part in split(tokens, *RELATIONS)]
    links = [relation(a, sign, b) for a, sign, b in zip(sides, signs, sides[1:])]
    return node("and", *links) if links[1:] else links[0]


def _conditioned(parser: Parser, tokens: list[Token], read: Callable[[list[Token]], Tree]) -> Tree:
    bars = outside_brackets(tokens, "|")
    if len(bars) % 2 == 0:
        return read(tokens)
    for k in bars[::2]:
        with suppress(Unread):
            return node("given", read(tokens[:k]), condition(parser, tokens[k + 1 :]))
    raise Unread("a condition is not understood")


def average(parser: Parser, name: str, start: int) -> Tree:
    below, above = parser.scripts()
    if parser.peek() in BRACKETS:
        inside = parser.enclosed()
        if (
            parser.peek() == "^"
            and name == "E"
            and (parser.tokens[parser.at - 1].text == ")") != parser.reading.other_way("power")
        ):
            inside = parser.tokens[parser.at - len(inside) - 2 : parser.at]
            begin, parser.at = parser.at, parser.at + 1
            parser.argument()
            inside += parser.tokens[begin : parser.at]
    elif parser.tokens[start].text[0] == "@" or name == "P" or not parser.more():
        parser.fail()
    else:
        begin = parser.at
        parser.factor()
        while parser.peek()[:1] == "@" and parser.peek()[1].isupper():
            parser.factor()
        inside = parser.tokens[begin : parser.at]

    def read() -> Tree:
        if below or above or (len(parts := split(inside, ",")) != (2 if name == "Cov" else 1) and name != "P"):
            raise Unread("a law is not understood")
        if name in ("Var", "Cov"):
            return node(name, *map(parser.read, parts))
        return node(name, _conditioned(parser, inside, partial(condition, parser) if name == "P" else parser.read))

    return parser.or_opaque(start, read)


def indicator(parser: Parser, start: int) -> Tree:
    inside = (
        parser.argument()
        if parser.accept("_")
        else parser.enclosed()
        if parser.peek() in ("{", *BRACKETS)
        else parser.fail()
    )
    if parser.peek() == "(" and not any(token.text in RELATIONS for token in inside):
        parser.enclosed()
    return parser.or_opaque(start, lambda: function("ind", condition(parser, inside)))
