"""The right side of `\\in` and of `\\sim`: sets of numbers, and named laws."""

import re

from lemmacheck.audit.formulas.notation import split
from lemmacheck.audit.formulas.parser import Lexicon, Unread
from lemmacheck.audit.formulas.terms import read_term
from lemmacheck.audit.text.tokens import Token, joined
from lemmacheck.audit.trees import INFINITY, ONE, TWO, ZERO, Tree, among, chosen, function, node, relation

_LAWS = {
    "Normal": (r"N|N_cal|Normal|Norm|Gaussian", 2),
    "Uniform": (r"U|U_cal|Unif|Uniform", 2),
    "Bernoulli": (r"Ber|Bern|Bernoulli|B", 1),
    "Binomial": (r"Bin|Binom|Binomial|B", 2),
    "Poisson": (r"Poi|Pois|Poisson|Po", 1),
    "Exponential": (r"Exp|Expo|Expon|Exponential|\\exp", 1),
}


def is_space(tokens: list[Token]) -> bool:
    """Whether the members of this set are vectors, matrices or complex numbers."""
    text = joined(tokens)
    return bool(re.search(r"(?:\\Real(?:_.)?|\\Int|[\])]|\\\})\^(?!\{?[+*])|\\mathbb\{[CFS]\}|\\cdot\[", text))


def _interval(subject: Tree, tokens: list[Token], lexicon: Lexicon) -> list[Tree]:
    low, high = (read_term(part, lexicon) for part in split(tokens[1:-1], ",", ";"))
    left, right = ("<=" if token.text in "[]" else "<" for token in (tokens[0], tokens[-1]))
    bounds = [relation(low, left, subject), relation(subject, right, high)]
    return [bound for bound in bounds if INFINITY not in bound.walk()] or [among(subject, "Real")]


def membership(subject: Tree, tokens: list[Token], lexicon: Lexicon) -> list[Tree]:
    text, parts = joined(tokens), split(tokens[1:-1], ",", ";")
    if named := re.fullmatch(r"\\(Real|Nat|Int)(?:[_^]\{?(\+\+?|>0|>=0|0|>=1)\}?)?", text):
        weak = named[2] in (">=0", "0") or (named[2] == "+" and named[1] == "Real")
        sign = [relation(subject, ">=" if weak else ">", ZERO)] if named[2] else []
        return [among(subject, named[1]), *sign]
    if re.fullmatch(r"[(\[].*[)\]]", text) and len(parts) == 2:
        return _interval(subject, tokens, lexicon)
    if re.fullmatch(r"\[.*\]", text) and len(parts) == 1:
        return [
            among(subject, "Nat"),
            relation(ONE, "<=", subject),
            relation(subject, "<=", read_term(parts[0], lexicon)),
        ]
    if re.fullmatch(r"\\\{.*\\\}", text):
        if "\\dots" not in text:
            return [relation(subject, "in", Tree("set", "{}", tuple(read_term(part, lexicon) for part in parts)))]
        first = read_term(parts[0], lexicon)
        second = joined(parts[1]) if parts[1:] else ""
        if first.text.isdigit() and second in ("\\dots", str(int(first.text) + 1)):
            last = [] if joined(parts[-1]) == "\\dots" else [relation(subject, "<=", read_term(parts[-1], lexicon))]
            return [among(subject, "Nat"), relation(first, "<=", subject), *last]
    raise Unread("a set is not understood")


def normal(mean: Tree, spread: Tree) -> Tree:
    """The second parameter is a variance, though some authors write the standard deviation."""
    if (plain := chosen(spread)) == ONE or (plain.op == "pow" and plain.args[1] == TWO):
        return function("Normal", mean, plain.args[0] if plain.args else ONE)
    return Tree("either", "law", (function("Normal", mean, function("sqrt", spread)), function("Normal", mean, spread)))


def law(tokens: list[Token], lexicon: Lexicon) -> Tree:
    start = next((k for k, token in enumerate(tokens) if token.text in ("(", "[")), 0)
    name, inside = joined(tokens[:start]).replace("@", ""), tokens[start + 1 : -1]
    inside = inside[1:-1] if joined(inside[:1]) == "[" else inside
    parts = split(inside, ",")
    for known, (spellings, count) in _LAWS.items():
        if re.fullmatch(spellings, name, re.IGNORECASE if len(name) > 1 else 0) and len(parts) == count:
            args = [read_term(part, lexicon) for part in parts]
            if known == "Exponential" and args != [ONE]:
                return Tree("either", "law", (function(known, *args), function(known, node("div", ONE, *args))))
            return normal(*args) if known == "Normal" else function(known, *args)
    raise Unread("`\\sim` is read only before a named law")
