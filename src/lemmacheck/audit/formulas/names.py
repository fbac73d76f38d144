"""A letter with its marks, subscripts and arguments."""

import re
from contextlib import suppress

from lemmacheck.audit.formulas.averages import average, indicator
from lemmacheck.audit.formulas.notation import CLOSERS, OPENERS, RELATIONS, outside_brackets, split
from lemmacheck.audit.formulas.parser import (
    BRACKETS,
    COUNTS,
    Parser,
    Unread,
    opaque,
)
from lemmacheck.audit.text.tokens import Token, as_written, closing, joined
from lemmacheck.audit.trees import (
    TWO,
    Tree,
    function,
    node,
    symbol,
)

_COEFFICIENTS = (*"abcknmxyzt", "alpha", "beta", "gamma", "delta", "epsilon", "varepsilon", "eta", "lambda")
_COIN = re.compile(r"Ber(?:n|noulli)?\(\)")
_MARKS = {"*": "star", "'": "prime", "+": "plus", "-": "minus", "\\dagger": "dagger"}


def named(parser: Parser) -> Tree:
    start, name = parser.at, parser.peek()[1:]
    parser.at += 1
    lexicon, following = parser.lexicon, parser.peek()
    own = name in lexicon.functions or name in lexicon.scalars
    if (name in ("E", "P") and following in ("[", "\\{")) or (
        name in ("E", "P") and not own and following in ("(", "_")
    ):
        with suppress(Unread):
            return average(parser, name, start)
        parser.at = start + 1
    if name == "I" and following in BRACKETS and any(t.text in RELATIONS for t in parser.tokens[start:]):
        return indicator(parser, start)
    if name in ("O", "o", "Theta", "Omega", "O_cal", "O_tilde", "O_cal_tilde") and following in ("(", "_") and not own:
        raise Unread("order notation inside a term is not read")
    if name in lexicon.others:
        raise Unread(f"`{name}` is not a number")
    if name == "Delta" and name not in lexicon.declared and re.fullmatch("@[A-Za-z]", following):
        name, parser.at = f"Delta_{following[1]}", parser.at + 1
    name, index, primes, power = _decorated(parser, name)
    if parser.peek() == "(" and _applies(parser, name, bool(index), primes):
        inside = parser.enclosed()
        value = parser.or_opaque(start, lambda: _applied(parser, name, index, primes, inside))
        if power and joined(power)[0] in "-(":
            return opaque(parser.tokens[start : parser.at])
    elif index:
        value = Tree("member", name + "_prime" * primes + "_", index)
    elif name in ("e", "pi") and name not in lexicon.rebound and not primes:
        value = function(name)
    else:
        value = symbol(name + "_prime" * primes)
    return parser.raised(value, power) if power else value


def _decorated(parser: Parser, name: str) -> tuple[str, tuple[Tree, ...], int, list[Token]]:
    """A name with its marks, and then its subscripts, its number of primes and its exponent."""
    index: tuple[Tree, ...] = ()
    primes, power = 0, list[Token]()
    while sign := parser.accept("_", "'", *["^"] * (not power)):
        script = parser.argument() if sign != "'" else []
        text = joined(script)
        if sign == "'" or text.strip("'") == "":
            primes += len(text) or 1
        elif text in _MARKS:
            name += "_" + _MARKS[text]
        elif sign == "_" and re.fullmatch(r"(?:@[ijklmn]){3,4}(?<!@m@i@n)|@(?:[a-z]|ell)(?:@[a-z]|@ell|[0-9])", text):
            index += tuple(parser.read([token]) for token in script)
        elif (
            re.fullmatch(r"(?:@[A-Za-z]){3,}" * (sign == "_") + r"|@[A-Z]{2,}|\\m(?:ax|in)|@[a-z]{3,}", text)
            and (script[0].source.text[script[0].start : script[0].end] != "\\" + text[1:] or text[0] == "\\")
            and (sign == "_" or "{" in as_written(script) and as_written(script).startswith(("\\text", "\\math")))
        ):
            name += "_" + re.sub(r"\W", "", text)
        elif sign == "_":
            index += tuple(map(parser.read, split(script, ",")))
        elif (
            text[0] == "("
            and closing(script, 0, OPENERS, CLOSERS) == len(script) - 1
            and name != "e"
            and len(script) < 6
        ):
            name, index = name + "_at", (*index, parser.read(script))
        else:
            power = script
    return name, index, primes, power


def _applies(parser: Parser, name: str, indexed: bool, primes: int) -> bool:
    """Whether the bracket after a name holds its arguments. If nothing suggests a number, it does."""
    inside = parser.tokens[parser.at + 1 : closing(parser.tokens, parser.at, OPENERS, CLOSERS)]
    if name + "_" * indexed in parser.lexicon.functions or outside_brackets(inside, ",", ";", "|", "\\|"):
        return True
    if len(inside) == 1 or (len(inside) <= 3 and joined(inside[1:2]) in ("_", "^") and not inside[-1].text.isdigit()):
        return True
    if name + "_" * indexed in parser.lexicon.scalars or name in ("e", "pi"):
        return primes > 0 and name in "fgh"
    likely_number = name in _COEFFICIENTS and bool(outside_brackets(inside, "+", "-")) and not primes
    return not likely_number or parser.reading.other_way("apply")


def _applied(parser: Parser, name: str, index: tuple[Tree, ...], primes: int, inside: list[Token]) -> Tree:
    args = tuple(map(parser.read, split(inside, ",", ";", "\\|")))
    if name in ("KL", "D_KL") and len(args) == 2 and all(_COIN.fullmatch(a.text) and len(a.args) == 1 for a in args):
        divergence = function("kl", *(arg.args[0] for arg in args))
        in_bits = node("div", divergence, function("log", TWO))
        natural = (
            parser.lexicon.log_base == "e"
            or parser.lexicon.log_base[:1] != "2"
            and not parser.reading.other_way("base 2")
        )
        return divergence if natural else in_bits
    if name == "Phi" and len(args) == 1 and not index and not primes and name not in parser.lexicon.rebound:
        return function("Phi", *args)
    if len(index) == 1 and re.fullmatch("[A-Z]", index[0].text) and index[0].text not in COUNTS:
        name, index = f"{name}_{index[0].text}", ()
    if len(index) > 1:
        raise Unread("a function has several subscripts")
    return Tree("member", name + "_prime" * primes + "_" * bool(index) + "()", (*index, *args))
