"""Terms to text that the parser reads back."""

from flint import fmpq

from lemmacheck.syntax.build import span
from lemmacheck.syntax.elaborate import AMBIENT
from lemmacheck.syntax.sorts import BOOL, INT, OMEGA
from lemmacheck.syntax.terms import ONE, TRUE, ZERO, Term, lam, opened, subterms, var

IMPLIES, OR, AND, NOT, RELATION, SUM, PRODUCT, MINUS, POWER, ATOM = range(10)
SIGNS = {
    **{"lt": "<", "le": "<=", "eq": "=", "ne": "!=", "gt": ">", "ge": ">="},
    **{"lesssim": "<~", "gtrsim": ">~", "asymp": "~~", "about": "~="},
}
_RANGED = {"sum": "sum", "prod": "prod", "maximum": "max", "minimum": "min"}
_UNDER_LAW = {"expect": "E[{}]", "variance": "Var[{}]", "probability": "P({})", "integrable": "integrable({})"}
_ENDS = {
    **{"integral_between": "integral({}, {}, {})", "integral_above": "integral({}, {}, oo)"},
    **{"integral_below": "integral({}, -oo, {})", "integral_line": "integral({}, -oo, oo)"},
    **{"lim": "limit({}, oo)", "limit_below": "limit({}, -oo)", "limit_at": "limit({}, {})"},
    **{"limit_left": "limit_left({}, {})", "limit_right": "limit_right({}, {})"},
}
_HERE = var("ω#", OMEGA)


def show(term: Term) -> str:
    return _text(term)[0]


def decimal(value: fmpq, places: int) -> str:
    """`value`, a multiple of `10^-places`, with exactly that many places."""
    digits = str(abs((value * fmpq(10) ** places).p))
    if places <= 0 or places > len(digits) + 5:
        return f"{'-' * (value < 0)}{digits}" + (f"e{-places}" if places else "")
    digits = digits.rjust(places + 1, "0")
    return f"{'-' * (value < 0)}{digits[:-places]}.{digits[-places:]}"


def _numeral(value: fmpq) -> tuple[str, int]:
    level, digits = MINUS if value < 0 else ATOM, str(value.p)
    if value.q == 1:
        zeros = len(digits) - len(digits.rstrip("0"))
        return (decimal(value, -zeros) if zeros > 6 else digits), level
    places = len(str(value.q))
    for k in range(places - 1, places + 2):
        if value.q >= 20 and (value * fmpq(10) ** k).q == 1 and (value.q % 10 == 0 or value.q > 100):
            return decimal(value, k), level
    return f"{digits}/{value.q}", PRODUCT


def _at(term: Term, level: int) -> str:
    text, own = _text(term)
    return text if own >= level else f"({text})"


def _open(function: Term) -> tuple[str, Term, Term]:
    x, body = opened(function, [var(t.data[0].name) for t in subterms(function) if t.op == "call"])
    return show(x), x, body


def _relation(term: Term) -> tuple[str, int]:
    (a, b, *unit), op = term.args, term.op
    if op == "eq" and a.sort is BOOL:
        return f"{_at(a, OR)} iff {_at(b, OR)}", IMPLIES
    if op in ("lt", "le") and a.op == "num" and b.op != "num":
        a, b, op = b, a, "g" + op[1]
    if unit:
        value = -b.args[0].data if b.op == "neg" else b.data
        return f"{_at(a, SUM)} ~= {decimal(value, len(str(unit[0].data.q)) - len(str(unit[0].data.p)))}", RELATION
    return f"{_at(a, SUM)} {SIGNS[op]} {_at(b, SUM)}", RELATION


def _conjunction(args: tuple[Term, ...]) -> tuple[str, int]:
    if all(a.op in ("lt", "le") for a in args) and all(a.args[1] is b.args[0] for a, b in zip(args, args[1:])):
        return _at(args[0].args[0], SUM) + "".join(f" {SIGNS[a.op]} {_at(a.args[1], SUM)}" for a in args), RELATION
    return " and ".join(_at(a, NOT) for a in args), AND


def _sum(args: tuple[Term, ...]) -> str:
    parts = [_at(args[0], SUM)]
    for arg in args[1:]:
        text = f"-{_at(arg.args[0], PRODUCT)}" if arg.op == "neg" else _at(arg, PRODUCT)
        parts.append(f"- {text[1:]}" if text.startswith("-") else f"+ {text}")
    return " ".join(parts)


def _application(term: Term) -> str:
    args: list[Term] = []
    while term.op == "app":
        term, arg = term.args
        args.insert(0, arg)
    if term.op == "call":
        return _applied(term.data[0].name, [*term.args[term.data[0].hidden :], *args])
    return _applied(_at(term, ATOM), args)


def _applied(head: str, args: list[Term]) -> str:
    args = [a for a in args if a is not _HERE]
    indices = next((k for k, a in enumerate(args) if a.sort is not INT), len(args))
    text = head + (f"[{', '.join(map(show, args[:indices]))}]" if indices else "")
    return text + (f"({', '.join(map(show, args[indices:]))})" if args[indices:] else "")


def _under_law(term: Term) -> str:
    measure, f = term.args
    name, _, body = ("", _HERE, f(_HERE)) if measure is AMBIENT and _HERE not in f.free else _open(f)
    form = _UNDER_LAW.get(term.op, "almost({})")
    if term.op == "expect" and body.op == "ite" and body.args[1] is ONE and body.args[2] is ZERO:
        form, body = "P({})", body.args[0]
    return form.format(show(body) + (f" for {name} ~ {show(measure)}" if name else ""))


def _binder(term: Term) -> str | None:
    op, args = term.op, term.args
    if op in ("expect", "variance", "probability", "integrable", "almost"):
        return _under_law(term)
    if not args or args[0].op != "lam":
        return None
    name, x, body = _open(args[0])
    if op in ("forall", "exists"):
        word = "all" if op == "forall" else "any"
        if ranged := span(term):
            index, low, high, body = ranged
            return f"{word}({show(body)} for {show(index)} in {_at(low, SUM)}..{_at(high, SUM)})"
        return f"{word}({show(body)} for {name} in {x.sort})"
    if op in _RANGED:
        return f"{_RANGED[op]}({show(body)} for {name} in {_at(args[1], SUM)}..{_at(args[2], SUM)})"
    if op in ("series", "infinite_product"):
        return f"{'sum' if op == 'series' else 'prod'}({show(body)} for {name} in {_at(args[1], SUM)}..oo)"
    if op in _ENDS:
        return _ENDS[op].format(f"{show(body)}, {name}", *map(show, args[1:]))
    if op == "derivative" and args[1].op == "var" and args[1].sort is x.sort and args[1] not in args[0].free:
        return f"diff({show(args[0](args[1]))}, {show(args[1])})"
    if op in ("sup", "inf", "area", "has_area"):
        x = opened(args[0], args[1].free)[0]
        guard = args[1](x)
        return f"{op}({show(args[0](x))} for {show(x)} in {x.sort}{'' if guard is TRUE else f' if {show(guard)}'})"
    if len(args) == 1 and op != "call":
        word = "limit" if op == "limit_sequence" else op
        return f"{word}({show(body)} for {name} in {'Nat' if op in ('limit_sequence', 'diverges') else x.sort})"
    return None


def _text(term: Term) -> tuple[str, int]:
    op, args = term.op, term.args
    if op == "num":
        return _numeral(term.data)
    if op == "var":
        stem, mark, number = term.data.partition("#")
        return stem + "'" * (int(number) if number.isdigit() else len(mark)), ATOM
    if op == "bound":
        return f"#{term.data}", ATOM
    if op in SIGNS:
        return _relation(term)
    if op == "and":
        return _conjunction(args)
    if op == "or":
        return " or ".join(_at(a, AND) for a in args), OR
    if op == "implies":
        return f"{_at(args[0], OR)} implies {show(args[1])}", IMPLIES
    if op == "not":
        if args[0].op == "eq" and args[0].args[0].sort is not BOOL:
            return " != ".join(_at(a, SUM) for a in args[0].args), RELATION
        return f"not {_at(args[0], SUM)}", NOT
    if op == "add":
        return _sum(args), SUM
    if op == "mul":
        return "*".join(_at(a, POWER if k else PRODUCT) for k, a in enumerate(args)), PRODUCT
    if op == "div":
        return f"{_at(args[0], PRODUCT)}/{_at(args[1], POWER)}", PRODUCT
    if op == "neg":
        if args[0].op == "maximum" and (inner := _open(args[0].args[0]))[2].op == "neg":
            return "min" + show(args[0].data[0](lam(inner[1], inner[2].args[0]), *args[0].args[1:]))[3:], ATOM
        return f"-{_at(args[0], PRODUCT if args[0].op in ('mul', 'div') else POWER)}", PRODUCT
    if op == "pow":
        return f"{_at(args[0], ATOM)}^{_at(args[1], ATOM)}", POWER
    if op == "lam":
        name, x, body = _open(term)
        if body.op == "app" and body.args[1] is x and x not in body.args[0].free:
            return _text(body.args[0])
        return f"({show(body)} for {name} in {x.sort})", ATOM
    if op in ("app", "call"):
        return _application(term), ATOM
    if op == "follows" and args[0] is AMBIENT:
        return f"{_at(args[1](_HERE), SUM)} ~ {show(args[2])}", RELATION
    if op == "regression" and args[0] is AMBIENT and args[3] is args[2](_HERE):
        return f"E[{show(args[1](_HERE))} given {show(args[3])}]", ATOM
    if op == "whole":
        return _text(args[0])
    if op == "ite" and args[1] is ONE and args[2] is ZERO:
        return f"ind({show(args[0])})", ATOM
    if op == "exp" and args[0] is ONE:
        return "e", ATOM
    return _binder(term) or (f"{op}({', '.join(map(show, args))})" if args else op), ATOM
