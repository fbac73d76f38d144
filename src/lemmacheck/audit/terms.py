"""One side of a relation as a tree. The grammar is a whitelist: what it does not know is unread."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NoReturn

from lemmacheck.audit.notation import CLOSERS, OPENERS, RELATIONS, outside_brackets, split
from lemmacheck.audit.tokens import Token, as_written, closing, joined
from lemmacheck.audit.trees import (
    INFINITY,
    ONE,
    ORDERS,
    TWO,
    ZERO,
    Tree,
    free,
    function,
    is_numeral,
    node,
    number,
    relation,
    substitute,
    symbol,
)

MAX_TOKENS = 2_000
MAX_NESTING = 30
MAX_WORK = 60_000
COUNTS = ("n", "m", "k", "N", "T", "K", "d", "i", "j")
"""Letters that stand for whole numbers unless the text says otherwise."""
_COEFFICIENTS = (*"abcknmxyzt", "alpha", "beta", "gamma", "delta", "epsilon", "varepsilon", "eta", "lambda")
_PLAIN = ("exp", "sin", "cos", "tan", "sinh", "cosh", "tanh", "asin", "acos", "atan", "erf", "abs")
_RECIPROCALS = {"sec": "cos", "csc": "sin", "cot": "tan"}
_FUNCTIONS = tuple("\\" + name for name in (*_PLAIN, *_RECIPROCALS, "log", "ln", "lg"))
_BIG = ("\\sum", "\\prod", "\\int", "\\lim", "\\max", "\\min", "\\sup", "\\inf")
_BRACKETS = {"(": ")", "[": "]", "\\{": "\\}"}
_MARKS = {"*": "star", "'": "prime", "+": "plus", "-": "minus", "\\dagger": "dagger"}
_ENDS = ("", "+", "-", "\\cdot", "*", "/", ",", "\\over", "\\choose", *CLOSERS)
_REASONS = {
    "\\dots": "an ellipsis leaves terms unstated",
    "\\begin": "a matrix or an array is not read",
    "\\nested": "it is nested too deeply",
    "\\top": "vectors and matrices are not read",
    "\\nabla": "vectors and matrices are not read",
}


class Unread(Exception):
    """The message says what was not understood."""


@dataclass
class Lexicon:
    """What the text so far says about its letters."""

    functions: set[str] = field(default_factory=set)
    scalars: set[str] = field(default_factory=set)
    others: set[str] = field(default_factory=set)
    """Vectors, matrices, sets and the like."""
    rebound: set[str] = field(default_factory=set)
    """Those of `e`, `pi` and `Phi` that do not have their usual meaning."""
    log_base: str = ""
    variable: str = ""
    """That of the last integral, in which `[F]_a^b` is evaluated."""


def _product(factors: Sequence[Tree]) -> Tree:
    flat = [part for factor in factors for part in (factor.args if factor.op == "mul" else [factor])]
    return node("mul", *flat) if len(flat) > 1 else flat[0]


def opaque(tokens: Sequence[Token]) -> Tree:
    """Its letters are kept apart, so that values can be put in for them."""
    bars = {
        "\\lVert": "‖",
        "\\rVert": "‖",
        "\\|": "‖",
        "\\lvert": "|",
        "\\rvert": "|",
        "\\langle": "⟨",
        "\\rangle": "⟩",
        "in": " in ",
    }
    texts = ["#" if t.text[0] == "@" else bars.get(t.text, t.text.replace("#", "")) for t in tokens]
    shape = re.sub(
        r"\{(#|[0-9])\}", r"\1", "".join(text + " " * bool(re.fullmatch(r'[\\"][A-Za-z]+', text)) for text in texts)
    )
    return Tree(
        "opaque",
        shape.replace("||", "‖").replace('"', ""),
        tuple(symbol(t.text[1:]) for t in tokens if t.text[0] == "@"),
    )


class _Reading:
    """What the parsers of one side and of its parts share."""

    def __init__(self, lexicon: Lexicon, choice: str) -> None:
        self.lexicon, self.choice = lexicon, choice
        self.met: set[str] = set()
        self.depth = self.work = 0

    def other_way(self, choice: str) -> bool:
        self.met.add(choice)
        return choice == self.choice


class Parser:
    def __init__(self, tokens: Sequence[Token], reading: _Reading) -> None:
        self.tokens, self.reading, self.lexicon = list(tokens), reading, reading.lexicon
        self.at, self.bars = 0, 0

    # Tokens

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[self.at + ahead].text if self.at + ahead < len(self.tokens) else ""

    def accept(self, *texts: str) -> str:
        text = self.peek() if self.peek() in texts else ""
        self.at += bool(text)
        return text

    def fail(self) -> NoReturn:
        text = self.peek()
        if text.startswith("\\bold"):
            raise Unread(_REASONS["\\top"])
        if not text:
            raise Unread("a term is missing")
        shown = text.strip() if text[0] == "\\" else as_written(self.tokens[self.at : self.at + 1])
        raise Unread(_REASONS.get(text, f"`{shown}` is not understood here"))

    @contextmanager
    def deeper(self) -> Iterator[None]:
        self.reading.depth += 1
        self.reading.work += 1
        try:
            if self.reading.depth > MAX_NESTING or self.reading.work > MAX_WORK:
                raise Unread(_REASONS["\\nested"])
            yield
        finally:
            self.reading.depth -= 1

    def enclosed(self) -> list[Token]:
        """The tokens inside the bracket that comes next."""
        start, end = self.at, closing(self.tokens, self.at, OPENERS, CLOSERS)
        if end == len(self.tokens):
            raise Unread("a bracket is not closed")
        self.at = end + 1
        return self.tokens[start + 1 : end]

    def argument(self) -> list[Token]:
        """A group, or else the one thing that TeX would take."""
        if self.peek() == "{":
            return self.enclosed()
        if not self.peek():
            self.fail()
        start, wanted = self.at, {"\\frac": 2, "\\sqrt": 1}.get(self.peek(), 0)
        self.at += 1
        for _ in range(wanted):
            with self.deeper():
                self.argument()
        return self.tokens[start : self.at]

    def scripts(self) -> tuple[list[Token], list[Token]]:
        found: dict[str, list[Token]] = {}
        while self.peek() in ("_", "^") and self.peek() not in found:
            sign = self.accept("_", "^")
            found[sign] = self.argument()
        return found.get("_", []), found.get("^", [])

    def read(self, tokens: Sequence[Token]) -> Tree:
        for word in ("\\over", "\\choose"):
            if len(parts := split(tokens, word)) == 2:
                top, bottom = map(self.read, parts)
                return node("div", top, bottom) if word == "\\over" else function("binomial", top, bottom)
        parser = Parser(tokens, self.reading)
        tree = parser.sum()
        return parser.fail() if parser.peek() else tree

    def or_opaque(self, start: int, read: Callable[[], Tree]) -> Tree:
        """`read` interprets the tokens from `start` to here; if it cannot, they are one quantity."""
        try:
            return read()
        except Unread:
            return opaque(self.tokens[start : self.at])

    # Arithmetic

    def sum(self) -> Tree:
        terms = [self.signed(self.term)]
        while self.peek() in ("+", "-"):
            terms.append(self.signed(self.term))
        return node("add", *terms) if len(terms) > 1 else terms[0]

    def signed(self, part: Callable[[], Tree]) -> Tree:
        negative = False
        while sign := self.accept("+", "-"):
            negative ^= sign == "-"
        return node("neg", part()) if negative else part()

    def term(self, index: str = "") -> Tree:
        """In the body of a sum over `index`, it stops before the next sum over it."""
        value = _product(self.run(index))
        while self.peek() in ("\\cdot", "*", "/") and not self.rebinds(index, 1):
            if self.accept("\\cdot", "*", "/") != "/":
                value = _product([value, self.signed(lambda: _product(self.run(index)))])
                continue
            below = self.run(index)
            if len(below) > 1 and self.reading.other_way("slash") != (is_numeral(value) and below[1].op != "symbol"):
                value = _product([node("div", value, below[0]), *below[1:]])
            else:
                value = node("div", value, _product(below))
        if self.peek() == "|" and self.peek(1) == "_" and not self.bars:
            self.at += 1
            return self.evaluated(value)
        return value

    def rebinds(self, index: str, ahead: int = 0) -> bool:
        start = self.at + ahead
        return (
            bool(index)
            and self.peek(ahead) in _BIG
            and "@" + index in [t.text for t in self.tokens[start + 2 : start + 4]]
        )

    def more(self) -> bool:
        text = self.peek()
        return text not in _ENDS and not (text == "|" and (self.bars > 0 or self.peek(1) == "_"))

    def run(self, index: str = "") -> list[Tree]:
        """Factors with no sign between them."""
        factors = [self.factor()]
        while self.more() and not self.rebinds(index):
            if (
                self.peek()[0].isdigit()
                and factors[-1].op in ("number", "pow")
                and self.tokens[self.at - 1].text.isdigit()
            ):
                raise Unread("two numerals stand side by side; is a brace missing?")
            factor = self.factor()
            mixed = factors[-1].op == "number" and factor.op == "div" and all(a.op == "number" for a in factor.args)
            if mixed and self.reading.other_way("mixed"):
                factors[-1] = node("add", factors[-1], factor)
            else:
                factors.append(factor)
        return factors

    def factor(self) -> Tree:
        with self.deeper():
            start, value = self.at, self.primary()
            for _ in range(3):
                if self.accept("!"):
                    value = self.fail() if self.peek() == "!" else function("factorial", value)
                elif self.accept("^"):
                    value = self.raised(value, self.argument())
                elif self.peek() == "_" and self.peek(1) == "+":
                    self.at, value = self.at + 2, function("max", value, ZERO)
                elif self.peek() == "_" and self.tokens[start].text == "[":
                    value = self.evaluated(value)
            return value

    def raised(self, base: Tree, power: list[Token]) -> Tree:
        text = joined(power)
        if text == "+":
            return function("max", base, ZERO)
        if (
            text in ("@T", "@t")
            and base.op in ("symbol", "member", "add", "mul")
            and text[1:] not in self.lexicon.scalars
        ):
            numeric = base.op == "add" and base.args[0].op == "number"
            if text == "@T" and not numeric:
                raise Unread(_REASONS["\\top"])
        exponent = self.read(power)
        return function("exp", exponent) if base == function("e") else node("pow", base, exponent)

    def evaluated(self, body: Tree) -> Tree:
        """`[F]_a^b`, or `F|_{x = a}`."""
        name, ends = self.lexicon.variable, []
        for script in filter(None, self.scripts()):
            if joined(script[1:2]) == "=":
                name, script = script[0].text[1:], script[2:]
            end = self.read(script)
            endless = INFINITY in end.walk()
            ends.append(Tree("limit", name, (body, end, Tree("set"))) if endless else substitute(body, {name: end}))
        if name not in free(body) or not ends:
            raise Unread("the variable of an evaluation bar is not clear")
        return node("add", ends[1], node("neg", ends[0])) if len(ends) == 2 else ends[0]

    def numeral(self) -> Tree:
        text = ""
        while self.peek().isdigit() or self.peek() == "\\thousands" or (self.peek() == "." and "." not in text):
            text += self.peek() * (self.peek() != "\\thousands")
            self.at += 1
        if not text.isascii() or not 0 < len(text.strip(".")) <= 300:
            raise Unread("a numeral is not understood")
        if self.peek().startswith("\\repeating") and "." in text and len(self.peek()) < 100:
            digits, self.at = self.peek().split()[1], self.at + 1
            value = Fraction(text + "0") + Fraction(
                int(digits), (10 ** len(digits) - 1) * 10 ** len(text.split(".")[1])
            )
            return node("div", number(value.numerator), number(value.denominator))
        text = re.sub(r"^\.", "0.", text.rstrip("."))
        if "." in text:
            self.accept("\\dots")
        power = re.match(
            r"\\cdot10\^(?:\{([-+]?[0-9]{1,3})\}|([0-9]))|@[eE](-[0-9]{1,3})$",
            joined(self.tokens[self.at : self.at + 11]),
        )
        after_slash = self.at > len(text) and self.tokens[self.at - len(text) - 1].text == "/"
        if power and not after_slash and (power[3] is None or "." in text):
            self.at += len(power[0].replace("\\cdot", "*").replace("@", ""))
            return number(f"{text}e{int(power[1] or power[2] or power[3])}")
        return number(text + "e-2" if self.accept("\\%") else text)

    def primary(self) -> Tree:
        text, start = self.peek(), self.at
        if text[:1].isdigit() or (text == "." and self.peek(1).isdigit()):
            if text == "1" and self.peek(1) in ("_", "\\{"):
                self.at += 1
                return self.indicator(start)
            return self.numeral()
        if text[:1] == "@":
            return self.named()
        if text in ("{", *_BRACKETS):
            inside = self.enclosed()
            if self.tokens[self.at - 1].text != _BRACKETS.get(text, "}"):
                raise Unread("an interval is not a number")
            if self.peek() == "_" and text == "{" and len(inside) == 1:
                self.tokens[start : self.at], self.at = inside, start
                return self.primary()
            return self.read(inside)
        if text in ("|", "\\|", "\\lvert", "\\lVert", "\\langle"):
            return self.barred()
        if text in ("\\lfloor", "\\lceil"):
            return function(text[2:], self.read(self.enclosed()))
        if text == "\\begin" and self.peek(1) in ("\\cases", "\\dcases"):
            return self.cases(self.enclosed()[1:])
        return self.command()

    def command(self) -> Tree:
        text, start = self.peek(), self.at
        self.at += 1
        if text == "\\infty":
            return INFINITY
        if text == "\\frac":
            return self.fraction(start)
        if text == "\\binom":
            return function("binomial", self.read(self.argument()), self.read(self.argument()))
        if text in ("\\sqrt", "\\surd"):
            degree = self.read(self.enclosed()) if self.peek() == "[" else None
            body = self.primary() if text == "\\surd" or self.peek() == "(" else self.read(self.argument())
            return function("sqrt", body) if degree is None else node("pow", body, node("div", ONE, degree))
        if text in _FUNCTIONS:
            return self.elementary(text[1:])
        if text in _BIG:
            return self.integral(start) if text == "\\int" else self.big(text[1:], start)
        if text in ("\\E", "\\P", "\\Var", "\\Cov"):
            return self.average(text[1:], start)
        if text == "\\ind":
            return self.indicator(start)
        self.at = start
        self.fail()

    def barred(self) -> Tree:
        start, text = self.at, self.peek()
        double = text == "|" == self.peek(1) and "||" in joined(self.tokens[start + 3 :])
        if text == "|" and not double:
            self.at, self.bars = self.at + 1, self.bars + 1
            try:
                inside = self.sum()
                return function("abs", inside) if self.accept("|") else self.fail()
            except Unread:
                self.at = start
            finally:
                self.bars -= 1
        if text in OPENERS:
            inside_tokens = self.enclosed()
            if text == "\\lvert":
                return self.or_opaque(start, lambda: function("abs", self.read(inside_tokens)))
        else:
            rest = start + 1 + double
            ends = [
                k
                for k in outside_brackets(self.tokens[rest:], text)
                if not double or self.peek(rest - start + k + 1) == "|"
            ]
            self.at = rest + ends[0] + 1 + double if ends else self.fail()
        below, above = self.scripts()
        whole = opaque([*self.tokens[start : self.at][: self.length(start, below, above)], *below])
        return self.raised(whole, above) if above else whole

    def length(self, start: int, *scripts: list[Token]) -> int:
        """How many tokens from `start` on come before these scripts."""
        firsts = [self.tokens.index(script[0], start) for script in scripts if script]
        end = min(firsts, default=self.at)
        while firsts and self.tokens[end - 1].text in ("{", "_", "^"):
            end -= 1
        return end - start

    def cases(self, tokens: list[Token]) -> Tree:
        rows = [split(row, "&") for row in split(tokens, "\\\\") if row]
        if not rows or any(len(row) != 2 for row in rows):
            raise Unread("the cases are not understood")
        values = [self.read([t for t in row[0] if t.text != ","]) for row in rows]
        tests = [[t for t in row[1] if t.text not in ('"if', '"for', '"when', '"', ".", ",")] for row in rows]
        last = values.pop() if joined(tests[-1]) in ('"otherwise', '"else') else node("div", ONE, ZERO)
        for value, test in list(zip(values, tests))[::-1]:
            last = function("ite", self.condition(test), value, last)
        return last

    # Names

    def named(self) -> Tree:
        start, name = self.at, self.peek()[1:]
        self.at += 1
        lexicon, following = self.lexicon, self.peek()
        own = name in lexicon.functions or name in lexicon.scalars
        if (name in ("E", "P") and following in ("[", "\\{")) or (
            name in ("E", "P") and not own and following in ("(", "_")
        ):
            with suppress(Unread):
                return self.average(name, start)
            self.at = start + 1
        if name == "I" and following in _BRACKETS and any(t.text in RELATIONS for t in self.tokens[start:]):
            return self.indicator(start)
        if (
            name in ("O", "o", "Theta", "Omega", "O_cal", "O_tilde", "O_cal_tilde")
            and following in ("(", "_")
            and not own
        ):
            raise Unread("order notation inside a term is not read")
        if name in lexicon.others:
            raise Unread(f"`{name}` is not a number")
        name, index, primes, power = self.decorated(name)
        if self.peek() == "(" and self.applies(name, bool(index), primes):
            inside = self.enclosed()
            value = self.or_opaque(start, lambda: self.applied(name, index, primes, inside))
            if power and joined(power)[0] in "-(":
                return opaque(self.tokens[start : self.at])
        elif index:
            value = Tree("member", name + "_prime" * primes + "_", index)
        elif name in ("e", "pi") and name not in lexicon.rebound and not primes:
            value = function(name)
        else:
            value = symbol(name + "_prime" * primes)
        return self.raised(value, power) if power else value

    def decorated(self, name: str) -> tuple[str, tuple[Tree, ...], int, list[Token]]:
        """A name with its marks, and then its subscripts, its number of primes and its exponent."""
        index: tuple[Tree, ...] = ()
        primes, power = 0, list[Token]()
        while sign := self.accept("_", "'", *["^"] * (not power)):
            script = self.argument() if sign != "'" else []
            text = joined(script)
            if sign == "'" or text.strip("'") == "":
                primes += len(text) or 1
            elif text in _MARKS:
                name += "_" + _MARKS[text]
            elif (
                re.fullmatch(r"(?:@[A-Za-z]){3,}" * (sign == "_") + r"|@[A-Z]{2,}|\\m(?:ax|in)|@[a-z]{3,}", text)
                and (script[0].source.text[script[0].start : script[0].end] != "\\" + text[1:] or text[0] == "\\")
                and (sign == "_" or "{" in as_written(script) and as_written(script).startswith(("\\text", "\\math")))
            ):
                name += "_" + re.sub(r"\W", "", text)
            elif sign == "_":
                index += tuple(map(self.read, split(script, ",")))
            elif (
                text[0] == "("
                and closing(script, 0, OPENERS, CLOSERS) == len(script) - 1
                and name != "e"
                and len(script) < 6
            ):
                name, index = name + "_at", (*index, self.read(script))
            else:
                power = script
        return name, index, primes, power

    def applies(self, name: str, indexed: bool, primes: int) -> bool:
        """Whether the bracket after a name holds its arguments. If nothing suggests a number, it does."""
        inside = self.tokens[self.at + 1 : closing(self.tokens, self.at, OPENERS, CLOSERS)]
        if name + "_" * indexed in self.lexicon.functions or outside_brackets(inside, ",", ";", "|", "\\|"):
            return True
        if len(inside) == 1 or (
            len(inside) <= 3 and joined(inside[1:2]) in ("_", "^") and not inside[-1].text.isdigit()
        ):
            return True
        if name + "_" * indexed in self.lexicon.scalars or name in ("e", "pi"):
            return primes > 0 and name in "fgh"
        likely_number = name in _COEFFICIENTS and bool(outside_brackets(inside, "+", "-")) and not primes
        return not likely_number or self.reading.other_way("apply")

    def applied(self, name: str, index: tuple[Tree, ...], primes: int, inside: list[Token]) -> Tree:
        args = tuple(map(self.read, split(inside, ",", ";", "\\|")))
        if name == "Phi" and len(args) == 1 and not index and not primes and name not in self.lexicon.rebound:
            return function("Phi", *args)
        if len(index) > 1:
            raise Unread("a function has several subscripts")
        return Tree("member", name + "_prime" * primes + "_" * bool(index) + "()", (*index, *args))

    # Functions

    def operand(self, name: str) -> Tree:
        """The argument of a function that is written without brackets."""
        if self.peek() in _BRACKETS:
            return self.primary()
        factors = [self.signed(self.factor)]
        wide = is_numeral(factors[0]) and name[0] != "l" or name not in ("log", "ln", "lg") or factors[0].op == "number"
        simple = re.compile(r"@|\\frac|\\sqrt")
        if simple.match(self.peek()) and self.reading.other_way("reach") != (
            wide and self.peek()[0] == "@" and not self.spaced()
        ):
            while simple.match(self.peek()):
                factors.append(self.factor())
        divides = self.peek() == "/" and self.peek(1) not in _FUNCTIONS
        if divides and self.reading.other_way("over") != (
            factors == [ONE] or "pi" in (factors[-1].text, factors[0].text)
        ):
            self.at += 1
            return node("div", _product(factors), self.factor())
        return _product(factors)

    def spaced(self) -> bool:
        """Whether a printed space comes next."""
        last, token = self.tokens[self.at - 1], self.tokens[self.at]
        return last.source is token.source and "\\" in token.source.text[last.end : token.start]

    def elementary(self, name: str) -> Tree:
        below, above = self.scripts()
        bracketed, argument = self.peek() in _BRACKETS, self.operand(name)
        if bracketed and self.peek() == "^" and not above and self.reading.other_way("power"):
            self.at += 1
            argument = self.raised(argument, self.argument())
        if joined(above) == "-1":
            return function("a" + name, argument) if name in ("sin", "cos", "tan") else self.fail()
        if name in ("log", "ln", "lg"):
            value = self.logarithm(name, below, argument)
        elif below:
            raise Unread(f"`{name}` has a subscript")
        else:
            value = (
                node("div", ONE, function(_RECIPROCALS[name], argument))
                if name in _RECIPROCALS
                else function(name, argument)
            )
        return self.raised(value, above) if above else value

    def logarithm(self, name: str, below: list[Token], argument: Tree) -> Tree:
        base = joined(below) or {"ln": "e", "lg": "2"}.get(name, self.lexicon.log_base)
        if base in ("", "2?"):
            others = [other for other in ("e" if base else "2", "10") if self.reading.other_way(f"base {other}")]
            base = others[0] if others else base[:-1] or "e"
        if base in ("e", "@e", "2", "10"):
            return function("log" + base * base.isdigit(), argument)
        return node("div", function("log", argument), function("log", self.read(below)))

    def fraction(self, start: int) -> Tree:
        top, bottom = self.argument(), self.argument()
        mark = re.fullmatch(
            r"(@d|\\partial)(?:\^\{?([2-4])\}?)?(.*)\|\1@(\w+)(?:\^\{?\2\}?)?", f"{joined(top)}|{joined(bottom)}"
        )
        if not mark or (mark[1] == "@d" and "d" in self.lexicon.scalars and mark[3]):
            return node("div", self.read(top), self.read(bottom))
        parser = Parser(top[1:], self.reading)
        parser.scripts()
        body = parser.sum() if mark[3] else self.term()
        if parser.peek() or (mark[3] and body.op == "symbol"):
            return opaque(self.tokens[start : self.at])
        for _ in range(int(mark[2] or 1)):
            body = Tree("diff", mark[4], (body, symbol(mark[4])))
        return body

    # Sums, integrals and limits

    def big(self, name: str, start: int) -> Tree:
        below, above = self.scripts()
        if name in ("max", "min") and not below and self.peek() in _BRACKETS:
            inside = self.enclosed()
            parts = split(inside, ",")
            return self.or_opaque(start, lambda: function(name, *map(self.read, parts)) if parts[1:] else self.read([]))
        index = next((token.text[1:] for token in below if token.text[0] == "@"), "")
        body = self.body(index)
        return self.or_opaque(
            start, lambda: self.limit(below, body) if name == "lim" else self.ranged(name, below, above, body)
        )

    def body(self, index: str) -> Tree:
        """One term, and then any further ones that mention the index."""
        terms = [self.signed(lambda: self.term(index))]
        while index and self.peek() in ("+", "-"):
            before = self.at
            if index not in free(following := self.signed(self.term)):
                self.at = before
                break
            terms.append(following)
        return node("add", *terms) if len(terms) > 1 else terms[0]

    def ranged(self, name: str, below: list[Token], above: list[Token], body: Tree) -> Tree:
        signs = "".join(below[k].text + " " for k in outside_brackets(below, *RELATIONS)).split()
        parts = [self.read(part) for part in split(below, *RELATIONS)]
        if signs == ["<=", "<="] and not above:
            low, index, high = parts
        elif signs == ["="] and above:
            index, low, high = *parts, self.read(above)
        elif signs == [">="] and not above and name in ("sum", "prod"):
            index, low, high = *parts, INFINITY
        elif not signs and name in ("sum", "prod"):
            index, low, high = parts[0], ONE, self.read(above) if above else symbol(f"last_{parts[0].text}")
        else:
            raise Unread("a range is not understood")
        if (
            index.op != "symbol"
            or name in ("sup", "inf")
            or (name in ("max", "min") and index.text not in (*COUNTS, "t"))
        ):
            raise Unread("a range is not understood")
        return Tree(name, index.text, (body, low, high))

    def limit(self, below: list[Token], body: Tree) -> Tree:
        parts = split(below, "->")
        if len(parts) != 2 or len(parts[0]) != 1 or parts[0][0].text[0] != "@":
            raise Unread("a limit is not understood")
        name, end = parts[0][0].text[1:], parts[1]
        sided = re.search(r"\^?\{?([-+])\}?$", joined(end))
        side = {"+": "_right", "-": "_left"}[sided[1]] if sided else ""
        side = "_right" if "down" in as_written(below) or "searrow" in as_written(below) else side
        side = "_left" if "uparrow" in as_written(below) or "nearrow" in as_written(below) else side
        point = self.read(end[: len(end) - len(sided[0])] if sided else end)
        side = ("Nat" if name in COUNTS and point == INFINITY else "") if INFINITY in point.walk() else side
        return Tree("limit", name, (body, point, Tree("set", side)))

    def integral(self, start: int) -> Tree:
        below, above = self.scripts()
        rest, waiting = self.tokens[self.at :], 0
        for k in outside_brackets(rest, "\\int", "@d", "\\frac"):
            if rest[k].text == "\\frac" and joined(rest[k + 1 : k + 2]) == "{" and not waiting:
                end = closing(rest, k + 1)
                if end < len(rest) and rest[end - 2].text == "@d" and rest[end - 1].text[0] == "@":
                    name = rest[end - 1].text[1:]
                    self.tokens[self.at + end - 2 : self.at + end] = [rest[k].saying("1")] * (end - k == 4)
                    return self.integrated(start, below, above, name, self.signed(self.term))
            elif rest[k].text == "\\int":
                waiting += 1
            elif rest[k].text == "@d" and joined(rest[k + 1 : k + 2])[:1] == "@" and (waiting := waiting - 1) < 0:
                self.at += k + 2
                if self.peek() in ("(", "_"):
                    break
                body = self.read(rest[:k]) if k else self.term() if self.more() else ONE
                return self.integrated(start, below, above, rest[k + 1].text[1:], body)
        raise Unread("the variable of an integral is not clear")

    def integrated(self, start: int, below: list[Token], above: list[Token], name: str, body: Tree) -> Tree:
        self.lexicon.variable = name
        if joined(below) == "\\Real" and not above:
            return Tree("integral", name, (body, node("neg", INFINITY), INFINITY))
        if not below and not above:
            raise Unread("an integral has no ends")
        return self.or_opaque(start, lambda: Tree("integral", name, (body, self.read(below), self.read(above))))

    # Probability

    def condition(self, tokens: list[Token]) -> Tree:
        for op, words in (("or", ('"or', "\\cup", "\\vee")), ("and", (",", '"and', "\\cap", "\\wedge"))):
            if len(parts := split(tokens, *words)) > 1:
                return node(op, *map(self.condition, parts))
        signs = [tokens[k].text for k in outside_brackets(tokens, *RELATIONS)]
        if (
            not signs
            and tokens
            and tokens[0].text in _BRACKETS
            and closing(tokens, 0, OPENERS, CLOSERS) == len(tokens) - 1
        ):
            with self.deeper():
                return self.condition(tokens[1:-1])
        if not signs or not set(signs) <= {"=", "!=", *ORDERS}:
            raise Unread("an event is not understood")
        sides = [self.read(part) for part in split(tokens, *RELATIONS)]
        links = [relation(a, sign, b) for a, sign, b in zip(sides, signs, sides[1:])]
        return node("and", *links) if links[1:] else links[0]

    def conditioned(self, tokens: list[Token], read: Callable[[list[Token]], Tree]) -> Tree:
        bars = outside_brackets(tokens, "|")
        if len(bars) % 2 == 0:
            return read(tokens)
        for k in bars[::2]:
            with suppress(Unread):
                return node("given", read(tokens[:k]), self.condition(tokens[k + 1 :]))
        raise Unread("a condition is not understood")

    def average(self, name: str, start: int) -> Tree:
        below, above = self.scripts()
        if self.peek() in _BRACKETS:
            inside = self.enclosed()
            if (
                self.peek() == "^"
                and name == "E"
                and (self.tokens[self.at - 1].text == ")") != self.reading.other_way("power")
            ):
                inside = self.tokens[self.at - len(inside) - 2 : self.at]
                begin, self.at = self.at, self.at + 1
                self.argument()
                inside += self.tokens[begin : self.at]
        elif self.tokens[start].text[0] == "@" or name == "P" or not self.more():
            self.fail()
        else:
            begin = self.at
            self.factor()
            while self.peek()[:1] == "@" and self.peek()[1].isupper():
                self.factor()
            inside = self.tokens[begin : self.at]

        def read() -> Tree:
            if below or above or (len(parts := split(inside, ",")) != (2 if name == "Cov" else 1) and name != "P"):
                raise Unread("a law is not understood")
            if name in ("Var", "Cov"):
                return node(name, *map(self.read, parts))
            return node(name, self.conditioned(inside, self.condition if name == "P" else self.read))

        return self.or_opaque(start, read)

    def indicator(self, start: int) -> Tree:
        inside = (
            self.argument()
            if self.accept("_")
            else self.enclosed()
            if self.peek() in ("{", *_BRACKETS)
            else self.fail()
        )
        if self.peek() == "(" and not any(token.text in RELATIONS for token in inside):
            self.enclosed()
        return self.or_opaque(start, lambda: function("ind", self.condition(inside)))


def read_with(method: Callable[[Parser, list[Token]], Tree], tokens: list[Token], lexicon: Lexicon) -> Tree:
    """The tree holds every reading that differs from the usual one by a single choice."""
    if len(tokens) > MAX_TOKENS:
        raise Unread(f"a side may have {MAX_TOKENS:,} symbols")
    usual = _Reading(lexicon, "")
    tree = first = method(Parser([], usual), tokens)
    for choice in sorted(usual.met):
        with suppress(Unread):
            if (other := method(Parser([], _Reading(lexicon, choice)), tokens)) != first:
                tree = Tree("either", choice, (tree, other))
    return tree


def read_term(tokens: list[Token], lexicon: Lexicon) -> Tree:
    return read_with(Parser.read, tokens, lexicon)


def squared(tree: Tree) -> Tree:
    return node("pow", tree, TWO)
