"""Statement text typeset as MathML, from its syntax tree. What cannot be parsed is shown as it was written."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from markupsafe import Markup

from lemmacheck.errors import InputError
from lemmacheck.syntax.grammar import Node, parse

IMPLIES, OR, AND, NOT, RELATION, SUM, OPERATOR, PRODUCT, POWER, ATOM = range(10)
"""How tightly a form binds. The tree has no brackets, so they are put back wherever a looser form stands inside."""
_SIGNS = {
    **{"<=": "≤", ">=": "≥", "!=": "≠", "~=": "≈", "<~": "≲", ">~": "≳", "~~": "≍", "~": "∼", "in": "∈", ":=": "≔"},
    **{"implies": "⟹", "iff": "⟺", "->": "→", "given": "∣"},
}
_LETTERS = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau phi chi psi omega"
NAMES = {
    spelled: unicodedata.lookup(f"greek {case} letter {name.replace('lambda', 'lamda')}")
    for name in _LETTERS.split()
    for case, spelled in (("small", name), ("capital", name.title()))
} | {"oo": "∞", "eps": "ε", "lam": "λ", "Nat": "ℕ", "Int": "ℤ", "Real": "ℝ"}
_FENCES = {"abs": "||", "floor": "⌊⌋", "ceil": "⌈⌉"}
_OPERATORS = {"sum": "∑", "prod": "∏", "max": "max", "min": "min", "sup": "sup", "inf": "inf"}
_THIN = Markup('<mspace width="0.17em"></mspace>')
_WORD = Markup('<mspace width="0.4em"></mspace><mtext>{}</mtext><mspace width="0.4em"></mspace>')
_MINUS = Markup('<mo form="prefix">−</mo>')
_COMMA = Markup("<mo>,</mo>")

Pieces = list[Markup]
"""A formula, cut where a line may break."""


def _tag(name: str, *children: str) -> Markup:
    return Markup(f"<{name}>{Markup().join(children)}</{name}>")


def _infix(sign: str) -> Markup:
    return Markup('<mo form="infix">{}</mo>').format(_SIGNS.get(sign, sign))


def _fenced(inner: Markup, fences: str = "()") -> Markup:
    fence = Markup('<mo stretchy="{}" lspace="0" rspace="0" form="{}">{}</mo>')
    tall = "true" if re.search("<(mfrac|munder|msqrt|mo>∫)", inner) else "false"
    return _tag("mrow", fence.format(tall, "prefix", fences[0]), inner, fence.format(tall, "postfix", fences[1]))


def _name(text: str) -> Markup:
    stem, subscript, primes = re.fullmatch(r"(.+?)(?:_(.+?))?('*)", text).groups()  # type: ignore[union-attr]
    name = _tag("mi", NAMES.get(stem, stem))
    if subscript:
        name = _tag("msub", name, _tag("mn" if subscript.isdigit() else "mi", NAMES.get(subscript, subscript)))
    return _tag("mrow", name, _tag("mtext", "′" * len(primes))) if primes else name


def _at(node: Node, level: int = IMPLIES) -> Markup:
    pieces, own = _pieces(node)
    return _tag("mrow", *pieces) if own >= level else _fenced(_tag("mrow", *pieces))


def _spread(node: Node, level: int) -> Pieces:
    pieces, own = _pieces(node)
    return pieces if own >= level else [_fenced(_tag("mrow", *pieces))]


def _listed(nodes: Iterable[Node]) -> Markup:
    return _tag("mrow", _COMMA.join(map(_at, nodes)))


def _joined(parts: Sequence[Pieces], joints: Iterable[Markup]) -> Pieces:
    """A joint starts a piece, as it would start a line."""
    rest = [piece for joint, part in zip(joints, parts[1:]) for piece in (joint + part[0], *part[1:])]
    return [*parts[0], *rest]


def _is_numeric(node: Node) -> bool:
    return node.kind in ("number", "div") or (node.kind in ("pow", "mul") and _is_numeric(node.parts[0]))


def _product(parts: Sequence[Node]) -> tuple[Markup, int]:
    """A dot stands wherever factors side by side could be read as one number or one name."""
    negative = parts[0].kind == "neg"
    factors = [_MINUS, _at(parts[0].parts[0], PRODUCT)] if negative else [_at(parts[0], PRODUCT)]
    for before, part in zip(parts, parts[1:]):
        wordy = any(p.kind == "name" and len(NAMES.get(s := p.text.partition("_")[0], s)) > 1 for p in (before, part))
        factors += [_infix("⋅") if wordy or _is_numeric(part) else _THIN]
        pieces, level = _pieces(part)
        bare = level >= (OPERATOR if part is parts[-1] else PRODUCT)
        factors.append(_tag("mrow", *pieces) if bare else _fenced(_tag("mrow", *pieces)))
    return _tag("mrow", *factors), SUM if negative else OPERATOR if level == OPERATOR else PRODUCT


def _exponent(node: Node) -> Markup:
    if node.kind == "div":
        return _tag(
            "mrow", _at(node.parts[0], SUM + (node.parts[0].kind == "add")), _tag("mi", "/"), _at(node.parts[1], POWER)
        )
    return _at(node)


def _clause(clause: Node) -> Markup:
    name, where = clause.parts
    if where.kind == "..":
        return _tag("mrow", _at(where.parts[0]), _infix("<="), _at(name), _infix("<="), _at(where.parts[1]))
    return _tag("mrow", _at(name), _infix(clause.text), _at(where))


def _range(parts: Sequence[Node]) -> Markup:
    return _tag("mrow", _COMMA.join(_clause(part) if part.kind == "clause" else _at(part) for part in parts))


def _over(name: str, body: Node, clauses: Sequence[Node]) -> Markup:
    sign = _tag("mo" if name in ("sum", "prod") else "mi", _OPERATORS[name])
    if name in ("sum", "prod") and all(c.kind == "clause" and c.parts[1].kind == ".." for c in clauses):
        signs = [
            _tag("munderover", sign, _tag("mrow", _at(i), _infix("="), _at(ends.parts[0])), _at(ends.parts[1]))
            for i, ends in (clause.parts for clause in clauses)
        ]
        return _tag("mrow", *signs, _at(body, OPERATOR))
    return _tag("mrow", _tag("munder", sign, _range(clauses)), _THIN, _at(body, OPERATOR))


def _calculus(name: str, args: Sequence[Node]) -> Markup | None:
    d = Markup('<mi mathvariant="normal">d</mi>')
    if name == "integral" and len(args) == 4:
        sign = _tag("msubsup", _tag("mo", "∫"), _at(args[2]), _at(args[3]))
        return _tag("mrow", sign, _at(args[0], OPERATOR), _THIN, d, _at(args[1]))
    if name in ("limit", "limit_left", "limit_right") and len(args) == 3:
        arrow = _infix({"limit_left": "↑", "limit_right": "↓"}.get(name, "→"))
        sign = _tag("munder", _tag("mi", "lim"), _tag("mrow", _at(args[1]), arrow, _at(args[2])))
        return _tag("mrow", sign, _THIN, _at(args[0], OPERATOR))
    if name == "diff" and len(args) == 2:
        return _tag("mrow", _tag("mfrac", d, _tag("mrow", d, _at(args[1]))), _THIN, _at(args[0], POWER))
    return None


def _applied(node: Node) -> tuple[Markup, int]:
    head, *args = node.parts
    name, only = head.text, args[0] if len(args) == 1 else None
    if node.kind == "index" and name not in ("E", "Var"):
        return _tag("msub", _at(head, ATOM), _listed(args)), ATOM
    if only and only.kind == "generator" and name in _OPERATORS:
        return _over(name, only.parts[0], only.parts[1:]), OPERATOR
    if only and only.kind == "generator" and name in ("all", "any"):
        words = _WORD.format("for all" if name == "all" else "for some")
        return _tag("mrow", _at(only.parts[0], NOT), words, _range(only.parts[1:])), IMPLIES
    if formula := _calculus(name, args):
        return formula, OPERATOR
    if only and name in _FENCES:
        return _fenced(_at(only), _FENCES[name]), ATOM
    if only and name == "sqrt":
        return _tag("msqrt", _at(only)), POWER
    if only and name == "factorial":
        return _tag("mrow", _at(only, ATOM), _tag("mtext", "!")), POWER
    if name in ("binomial", "binom") and len(args) == 2:
        return _fenced(Markup('<mfrac linethickness="0">{}{}</mfrac>').format(*map(_at, args))), ATOM
    symbol = _tag("mi", {"E": "𝔼", "P": "ℙ", "ind": "𝟙"}[name]) if name in ("E", "P", "ind") else _at(head, ATOM)
    if only and only.kind == "generator" and len(only.parts) == 2 and only.parts[1].text == "~":
        symbol, args = _tag("msub", symbol, _clause(only.parts[1])), [only.parts[0]]
    return _tag("mrow", symbol, _fenced(_listed(args), "[]" if node.kind == "index" else "()")), ATOM


def _pieces(node: Node) -> tuple[Pieces, int]:
    kind, parts = node.kind, node.parts
    if kind == "add":
        terms = [_spread(p.parts[0], OPERATOR) if p.kind == "neg" else _spread(p, OPERATOR) for p in parts[1:]]
        signs = (_infix("−" if p.kind == "neg" else "+") for p in parts[1:])
        return _joined([_spread(parts[0], SUM), *terms], signs), SUM
    if kind == "chain":
        return _joined([_spread(p, SUM) for p in parts[::2]], (_infix(p.text) for p in parts[1::2])), RELATION
    if kind in ("and", "or"):
        return _joined(
            [_spread(p, NOT) for p in parts], [_WORD.format(kind)] * len(parts)
        ), AND if kind == "and" else OR
    if kind in ("implies", "iff", ":=", "given", "->"):
        levels = (OR, OR) if kind in ("implies", "iff") else (IMPLIES, IMPLIES) if kind != "->" else (OR, IMPLIES)
        return _joined([_spread(p, level) for p, level in zip(parts, levels)], [_infix(kind)]), IMPLIES
    formula, level = _whole(node)
    return [formula], level


def _whole(node: Node) -> tuple[Markup, int]:
    kind, parts = node.kind, node.parts
    if kind == "number":
        digits, _, exponent = node.text.lower().partition("e")
        if not exponent:
            return _tag("mn", digits), ATOM
        scale = _tag("msup", _tag("mn", "10"), _tag("mn", exponent.replace("-", "−")))
        return _tag("mrow", _tag("mn", digits), _infix("×"), scale), OPERATOR
    if kind == "name":
        return _name(node.text), ATOM
    if kind == "neg":
        return _tag("mrow", _MINUS, _at(parts[0], OPERATOR)), SUM
    if kind == "mul":
        return _product(parts)
    if kind == "div":
        return _tag("mfrac", *map(_at, parts)), PRODUCT
    if kind == "pow" and parts[0].kind == "index" and parts[0].parts[0].text not in ("E", "Var"):
        head, *indices = parts[0].parts
        return _tag("msubsup", _at(head, ATOM), _listed(indices), _exponent(parts[1])), POWER
    if kind == "pow":
        return _tag("msup", _at(parts[0], ATOM), _exponent(parts[1])), POWER
    if kind in ("call", "index"):
        return _applied(node)
    if kind == "not":
        return _tag("mrow", _tag("mtext", "not"), _THIN, _at(parts[0], SUM)), NOT
    if kind in ("in", "~"):
        return _tag("mrow", _listed(parts[:-1]), _infix(kind), _at(parts[-1])), RELATION
    if kind == "..":
        return _fenced(_tag("mrow", _at(parts[0]), _COMMA, _tag("mi", "…"), _COMMA, _at(parts[1])), "{}"), ATOM
    if kind == "generator":
        return _tag("mrow", _at(parts[0]), _WORD.format("for"), _range(parts[1:])), IMPLIES
    if kind in ("set", "tuple"):
        return _fenced(_listed(parts), node.text or "{}"), ATOM
    raise InputError(f"there is no way to typeset `{kind}`")


def typeset(text: str) -> Markup:
    """Browsers do not break a `math` element, so a long formula is several of them."""
    try:
        pieces = _pieces(parse(text))[0]
    except InputError, RecursionError:
        return Markup("<code>{}</code>").format(text)
    maths = Markup("<wbr>").join(Markup('<math displaystyle="true">{}</math>').format(piece) for piece in pieces)
    return Markup('<span class="formula" title="{}">{}</span>').format(" ".join(text.split()), maths)
