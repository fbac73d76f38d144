"""One side of a relation as a tree. The grammar is a whitelist: what it does not know is unread."""

from collections.abc import Callable
from contextlib import suppress

from lemmacheck.audit.formulas.averages import average, condition, indicator
from lemmacheck.audit.formulas.functions import ELEMENTARY, elementary
from lemmacheck.audit.formulas.names import named
from lemmacheck.audit.formulas.notation import OPENERS, outside_brackets, split
from lemmacheck.audit.formulas.operators import big, fraction, integral
from lemmacheck.audit.formulas.parser import BIG, BRACKETS, Lexicon, Parser, Reading, Unread, opaque
from lemmacheck.audit.text.tokens import Token, joined
from lemmacheck.audit.trees import INFINITY, ONE, ZERO, Tree, function, node

MAX_TOKENS = 2_000


def _command(parser: Parser) -> Tree:
    text, start = parser.peek(), parser.at
    parser.at += 1
    if text == "\\infty":
        return INFINITY
    if text == "\\frac":
        return fraction(parser, start)
    if text == "\\binom":
        return function("binomial", parser.read(parser.argument()), parser.read(parser.argument()))
    if text in ("\\sqrt", "\\surd"):
        degree = parser.read(parser.enclosed()) if parser.peek() == "[" else None
        body = parser.primary() if text == "\\surd" or parser.peek() == "(" else parser.read(parser.argument())
        return function("sqrt", body) if degree is None else node("pow", body, node("div", ONE, degree))
    if text in ELEMENTARY:
        return elementary(parser, text[1:])
    if text in BIG:
        return integral(parser, start) if text == "\\int" else big(parser, text[1:], start)
    if text in ("\\E", "\\P", "\\Var", "\\Cov"):
        return average(parser, text[1:], start)
    if text == "\\ind":
        return indicator(parser, start)
    parser.at = start
    parser.fail()


def _barred(parser: Parser) -> Tree:
    start, text = parser.at, parser.peek()
    double = text == "|" == parser.peek(1) and "||" in joined(parser.tokens[start + 3 :])
    if text == "|" and not double:
        parser.at, parser.bars = parser.at + 1, parser.bars + 1
        try:
            inside = parser.sum()
            return function("abs", inside) if parser.accept("|") else parser.fail()
        except Unread:
            parser.at = start
        finally:
            parser.bars -= 1
    if text in OPENERS:
        inside_tokens = parser.enclosed()
        if text == "\\lvert":
            return parser.or_opaque(start, lambda: function("abs", parser.read(inside_tokens)))
    else:
        rest = start + 1 + double
        ends = [
            k
            for k in outside_brackets(parser.tokens[rest:], text)
            if not double or parser.peek(rest - start + k + 1) == "|"
        ]
        parser.at = rest + ends[0] + 1 + double if ends else parser.fail()
    below, above = parser.scripts()
    whole = opaque([*parser.tokens[start : parser.at][: _length(parser, start, below, above)], *below])
    return parser.raised(whole, above) if above else whole


def _length(parser: Parser, start: int, *scripts: list[Token]) -> int:
    """How many tokens from `start` on come before these scripts."""
    firsts = [parser.tokens.index(script[0], start) for script in scripts if script]
    end = min(firsts, default=parser.at)
    while firsts and parser.tokens[end - 1].text in ("{", "_", "^"):
        end -= 1
    return end - start


def _cases(parser: Parser, tokens: list[Token]) -> Tree:
    rows = [split(row, "&") for row in split(tokens, "\\\\") if row]
    if not rows or any(len(row) != 2 for row in rows):
        raise Unread("the cases are not understood")
    values = [parser.read([t for t in row[0] if t.text != ","]) for row in rows]
    tests = [[t for t in row[1] if t.text not in ('"if', '"for', '"when', '"', ".", ",")] for row in rows]
    last = values.pop() if joined(tests[-1]) in ('"otherwise', '"else') else node("div", ONE, ZERO)
    for value, test in list(zip(values, tests))[::-1]:
        last = function("ite", condition(parser, test), value, last)
    return last


class _Terms(Parser):
    def primary(self) -> Tree:
        text, start = self.peek(), self.at
        if text[:1].isdigit() or (text == "." and self.peek(1).isdigit()):
            if text == "1" and self.peek(1) in ("_", "\\{"):
                self.at += 1
                return indicator(self, start)
            return self.numeral()
        if text[:1] == "@":
            return named(self)
        if text in ("{", *BRACKETS):
            inside = self.enclosed()
            if self.tokens[self.at - 1].text != BRACKETS.get(text, "}"):
                raise Unread("an interval is not a number")
            if self.peek() == "_" and text == "{" and len(inside) == 1:
                self.tokens[start : self.at], self.at = inside, start
                return self.primary()
            return self.read(inside)
        if text in ("|", "\\|", "\\lvert", "\\lVert", "\\langle"):
            return _barred(self)
        if text in ("\\lfloor", "\\lceil"):
            return function(text[2:], self.read(self.enclosed()))
        if text == "\\begin" and self.peek(1) in ("\\cases", "\\dcases"):
            return _cases(self, self.enclosed()[1:])
        return _command(self)


def read_with(method: Callable[[Parser, list[Token]], Tree], tokens: list[Token], lexicon: Lexicon) -> Tree:
    """The tree holds every reading that differs from the usual one by a single choice."""
    if len(tokens) > MAX_TOKENS:
        raise Unread(f"a side may have {MAX_TOKENS:,} symbols")
    usual = Reading(lexicon, "")
    tree = first = method(_Terms([], usual), tokens)
    for choice in sorted(usual.met):
        with suppress(Unread):
            if (other := method(_Terms([], Reading(lexicon, choice)), tokens)) != first:
                tree = Tree("either", choice, (tree, other))
    return tree


def read_term(tokens: list[Token], lexicon: Lexicon) -> Tree:
    return read_with(Parser.read, tokens, lexicon)
