"""Immutable, interned, well-sorted terms.

Bound variables are de Bruijn indices, so substitution cannot capture and `is` is equality up to renaming. Terms are
always beta-normal, and an argument of function sort is always a `lam`. Nothing else is simplified on construction.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import count
from typing import Any, NoReturn
from weakref import WeakValueDictionary
from zlib import crc32

from flint import fmpq, fmpz

from lemmacheck.errors import SortError
from lemmacheck.syntax.sorts import BOOL, INT, REAL, Sort, arrow, match_sorts


class Term:
    """`data` is a numeral's value, a variable's name, an index, a binder's sort, or a definition with its sorts."""

    __slots__ = ("__weakref__", "args", "data", "free", "hint", "loose", "op", "order", "sort")
    op: str
    args: tuple[Term, ...]
    data: Any
    sort: Sort
    free: frozenset[Term]
    loose: frozenset[tuple[int, Sort]]
    order: tuple[int, str, int]
    """Size, first name and a structural hash: a sort key that is the same in every run."""
    hint: str
    """The name under which a binder is printed. It is no part of the term's identity."""

    def __bool__(self) -> NoReturn:
        raise TypeError("a term has no truth value; only the kernel decides formulas")

    def __repr__(self) -> str:
        from lemmacheck.syntax.printer import show

        return show(self)

    def __add__(self, other: Operand) -> Term:
        return make("add", self, lift(other))

    def __sub__(self, other: Operand) -> Term:
        return make("add", self, make("neg", lift(other)))

    def __mul__(self, other: Operand) -> Term:
        return make("mul", self, lift(other))

    def __truediv__(self, other: Operand) -> Term:
        return make("div", self, lift(other))

    def __pow__(self, other: Operand) -> Term:
        return make("pow", self, lift(other))

    def __neg__(self) -> Term:
        return make("neg", self)

    def __call__(self, *args: Operand) -> Term:
        result = self
        for arg in args:
            result = apply(result, lift(arg))
        return result


Operand = Term | int | fmpq


class Definition:
    """A named function of `params`. Without a body it is a primitive, known only through axioms.

    The first `hidden` parameters stand for the free variables of a user's definition and are not printed.
    An `inline` definition is unfolded before any proof.
    """

    __slots__ = ("__weakref__", "body", "hidden", "inline", "name", "op", "params", "sort", "sorts")

    def __init__(
        self,
        name: str,
        params: Sequence[Term],
        body: Term | Sort,
        *,
        op: str = "call",
        hidden: int = 0,
        inline: bool = False,
    ) -> None:
        self.name, self.op, self.params, self.hidden, self.inline = name, op, tuple(params), hidden, inline
        self.body: Term | None = body if isinstance(body, Term) else None
        self.sort: Sort = body.sort if isinstance(body, Term) else body
        if any(p.op != "var" for p in params) or len(set(params)) < len(params):
            raise SortError(f"the parameters of {name} must be distinct variables")
        if self.body is not None and (self.body.loose or not self.body.free <= set(params)):
            raise SortError(f"the body of {name} has a variable that is not a parameter")
        mentioned = abstract_sorts([*params] if self.body is None else [*params, self.body]) | self.sort.variables
        self.sorts = tuple(sorted(mentioned, key=repr))

    def __call__(self, *args: Term, sorts: Mapping[Sort, Sort] | None = None) -> Term:
        if sorts is None:
            sorts = match_sorts([(p.sort, a.sort) for p, a in zip(self.params, args)]) if self.sorts else {}
        return make(self.op, *args, data=(self, tuple(sorts.get(s, s) for s in self.sorts)))


_TERMS: WeakValueDictionary[tuple[object, ...], Term] = WeakValueDictionary()
_DEFINITIONS: WeakValueDictionary[tuple[object, ...], Definition] = WeakValueDictionary()
_NOTHING: frozenset[Any] = frozenset()

UNARY = ("exp", "log", "sqrt", "sin", "cos", "asin", "atan", "Phi")
RELATIONS = ("lt", "le", "eq", "ne", "gt", "ge")
CONNECTIVES = ("and", "or", "not", "implies")
# Operator: number of arguments (None for two or more), their sort, and the result's (None: Int if they all are).
_SIGNATURES: dict[str, tuple[int | None, Sort, Sort | None]] = {
    **dict.fromkeys(("add", "mul"), (None, REAL, None)),
    **dict.fromkeys(("neg", "abs"), (1, REAL, None)),
    **dict.fromkeys(("min", "max"), (2, REAL, None)),
    **dict.fromkeys(("div", "pow"), (2, REAL, REAL)),
    **dict.fromkeys(UNARY, (1, REAL, REAL)),
    **dict.fromkeys(("lt", "le", "gt", "ge"), (2, REAL, BOOL)),
    **dict.fromkeys(("and", "or"), (None, BOOL, BOOL)),
    **dict.fromkeys(("true", "false"), (0, BOOL, BOOL)),
    "pi": (0, REAL, REAL),
    "floor": (1, REAL, INT),
    "factorial": (1, INT, INT),
    "binomial": (2, INT, INT),
    "not": (1, BOOL, BOOL),
    "implies": (2, BOOL, BOOL),
}


def _sort_of(op: str, args: tuple[Term, ...], data: Any) -> Sort:
    if op in _SIGNATURES and data is None:
        arity, wanted, result = _SIGNATURES[op]
        if (len(args) >= 2 if arity is None else len(args) == arity) and all(a.sort.fits(wanted) for a in args):
            if op == "pow" and args[1].op == "num" and args[1].sort is INT and args[1].data >= 0:
                return args[0].sort
            return result or (INT if all(a.sort is INT for a in args) else REAL)
    elif op in ("eq", "ne") and data is None:
        if len(args) == 2 and args[0].sort.widened() is args[1].sort.widened():
            return BOOL
    elif op == "ite" and data is None:
        if len(args) == 3 and args[0].sort is BOOL and args[1].sort.widened() is args[2].sort.widened():
            return args[1].sort if args[1].sort is args[2].sort else args[1].sort.widened()
    elif op == "app" and data is None:
        if len(args) == 2 and args[0].sort.is_function and args[1].sort.fits(args[0].sort.args[0]):
            return args[0].sort.args[1]
    elif op == "lam" and isinstance(data, Sort):
        if len(args) == 1 and all(sort is data for index, sort in args[0].loose if index == 0):
            return arrow(data, args[0].sort)
    elif isinstance(data, tuple) and data[0].op == op and len(data[0].sorts) == len(data[1]):
        definition: Definition = data[0]
        sorts = dict(zip(definition.sorts, data[1]))
        if len(args) == len(definition.params) and all(
            a.sort.fits(p.sort.substituted(sorts)) for a, p in zip(args, definition.params)
        ):
            return definition.sort.substituted(sorts)
    name = data[0].name if isinstance(data, tuple) else op
    raise SortError(f"`{name}` does not apply to ({', '.join(str(a.sort) for a in args)})")


@cache
def _code(text: str) -> int:
    return crc32(text.encode())


def _intern(key: tuple[object, ...], op: str, args: tuple[Term, ...], data: Any, sort: Sort, code: int) -> Term:
    term = object.__new__(Term)
    term.op, term.args, term.data, term.sort = op, args, data, sort
    free = loose = _NOTHING
    size, name, codes = 1, "", [code]
    for arg in args:
        if not arg.free <= free:
            free = free | arg.free if free else arg.free
        if arg.loose:
            loose = loose | arg.loose
        size += arg.order[0]
        name = name or arg.order[1]
        codes.append(arg.order[2])
    if op == "var":
        free, name = frozenset([term]), data
    elif op == "bound":
        loose = frozenset([(data, sort)])
    elif op == "lam" and loose:
        loose = frozenset((index - 1, s) for index, s in loose if index)
    term.free, term.loose, term.order, term.hint = free, loose, (size, name, hash(tuple(codes))), ""
    return _TERMS.setdefault(key, term)


def make(op: str, *args: Term, data: Any = None) -> Term:
    """The one constructor of compound terms. It checks sorts."""
    key = (op, data, *args)
    term = _TERMS.get(key)
    if term is not None:
        return term
    if op == "app" and len(args) == 2 and args[0].op == "lam":
        return apply(*args)
    sort = _sort_of(op, args, data)
    for k, arg in enumerate(args):
        if arg.sort.name == "->" and arg.op != "lam" and (op != "app" or k > 0):
            return make(op, *args[:k], _expanded(arg), *args[k + 1 :], data=data)
    return _intern(key, op, args, data, sort, _code(data[0].name if op == "call" else op))


def num(value: int | fmpz | fmpq) -> Term:
    rational = fmpq(value)
    key = ("num", int(rational.p), int(rational.q))
    term = _TERMS.get(key)
    return (
        _intern(key, "num", (), rational, INT if key[2] == 1 else REAL, hash((abs(key[1]), key[1] < 0, key[2])))
        if term is None
        else term
    )


def var(name: str, sort: Sort = REAL) -> Term:
    key = ("var", name, sort)
    term = _TERMS.get(key)
    return _intern(key, "var", (), name, sort, crc32(name.encode())) if term is None else term


def bound(index: int, sort: Sort) -> Term:
    key = ("bound", index, sort)
    term = _TERMS.get(key)
    if index < 0:
        raise SortError("a bound variable needs a nonnegative index")
    return _intern(key, "bound", (), index, sort, index) if term is None else term


def define(name: str, params: Sequence[Term], body: Term, hidden: int = 0) -> Definition:
    """A user's definition. Equal definitions are one object, so lemmas that share a setting can be composed."""
    return _DEFINITIONS.setdefault((name, hidden, body, *params), Definition(name, params, body, hidden=hidden))


def lift(value: Operand) -> Term:
    return value if isinstance(value, Term) else num(value)


def rebuilt(term: Term, args: Sequence[Term]) -> Term:
    """`term` with other arguments."""
    if not args or tuple(args) == term.args:
        return term
    result = make(term.op, *args, data=term.data)
    if term.op == "lam" and not result.hint:
        result.hint = term.hint
    return result


def _rewritten(term: Term, change: Callable[[Term, int], Term | None]) -> Term:
    """Top-down replacement. `change` also gets the number of binders passed, and returns None to go deeper."""
    return _visited(term, 0, change, {})


def _visited(
    term: Term, depth: int, change: Callable[[Term, int], Term | None], done: dict[tuple[Term, int], Term]
) -> Term:
    # As a closure this would refer to itself, and leave each table to the garbage collector.
    result = change(term, depth)
    if result is None and (result := done.get((term, depth))) is None:
        inner = depth + (term.op == "lam")
        result = done[term, depth] = rebuilt(term, [_visited(a, inner, change, done) for a in term.args])
    return result


def _shifted(term: Term, by: int) -> Term:
    def change(t: Term, depth: int) -> Term | None:
        if not t.loose or all(index < depth for index, _ in t.loose):
            return t
        return bound(t.data + by, t.sort) if t.op == "bound" else None

    return _rewritten(term, change) if by and term.loose else term


def _expanded(function: Term) -> Term:
    source = function.sort.args[0]
    return make("lam", make("app", _shifted(function, 1), bound(0, source)), data=source)


def apply(function: Term, arg: Term) -> Term:
    if function.op != "lam":
        return make("app", function, arg)
    if not arg.sort.fits(function.data):
        raise SortError(f"a function on {function.data} does not apply to {arg.sort}")

    def change(t: Term, depth: int) -> Term | None:
        if not t.loose or all(index < depth for index, _ in t.loose):
            return t
        if t.op == "bound":
            return _shifted(arg, depth) if t.data == depth else bound(t.data - 1, t.sort)
        return None

    return _rewritten(function.args[0], change)


def lam(variable: Term, body: Term) -> Term:
    if variable.op != "var" or body.loose:
        raise SortError("only a free variable of a whole term can be bound")

    def change(t: Term, depth: int) -> Term | None:
        return bound(depth, t.sort) if t is variable else None if variable in t.free else t

    result = make("lam", _rewritten(body, change), data=variable.sort)
    result.hint = variable.data.partition("#")[0]
    return result


def fresh(name: str, sort: Sort, taken: Iterable[Term]) -> Term:
    """A variable named like `name` and unlike any of `taken`. The mark `#` cannot be typed, and prints as a prime."""
    names, stem = {v.data for v in taken}, name.partition("#")[0]
    return next(var(n, sort) for k in count() if (n := f"{stem}#{k}" if k else stem) not in names)


def opened(function: Term, taken: Iterable[Term] = ()) -> tuple[Term, Term]:
    """A fresh variable, and the function's value at it."""
    source = function.sort.args[0]
    variable = fresh(function.hint or ("i" if source is INT else "x"), source, [*function.free, *taken])
    return variable, apply(function, variable)


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replaces free variables, all at once."""
    for variable, value in values.items():
        if variable.op != "var" or value.loose or not value.sort.fits(variable.sort):
            raise SortError(f"{value} cannot stand for {variable}")
    return _rewritten(term, lambda t, _: t if t.free.isdisjoint(values) else values.get(t))


def replace(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replaces whole subterms, outermost first."""
    return _rewritten(term, lambda t, _: values.get(t))


def substitute_sorts(term: Term, sorts: Mapping[Sort, Sort]) -> Term:
    changed = tuple((old, new) for old, new in sorts.items() if old is not new)
    return _resorted(term, changed) if changed else term


@lru_cache(maxsize=1 << 13)
def _resorted(term: Term, changed: tuple[tuple[Sort, Sort], ...]) -> Term:
    sorts = dict(changed)

    @cache
    def visit(t: Term) -> Term:
        if t.op in ("var", "bound"):
            return (var if t.op == "var" else bound)(t.data, t.sort.substituted(sorts))
        if t.op == "num":
            return t
        data = t.data
        if t.op == "lam":
            data = data.substituted(sorts)
        elif data is not None:
            data = (data[0], tuple(s.substituted(sorts) for s in data[1]))
        result = make(t.op, *map(visit, t.args), data=data)
        result.hint = result.hint or t.hint
        return result

    return visit(term)


@lru_cache(maxsize=1 << 12)
def instance(call: Term, template: Term) -> Term:
    """The body or domain of a definition, at the sorts and arguments of `call`."""
    definition, chosen = call.data
    sorts = dict(zip(definition.sorts, chosen))
    for param in reversed(definition.params):
        template = lam(param, template)
    return substitute_sorts(template, sorts)(*call.args)


def subterms(*terms: Term) -> Iterator[Term]:
    """Each distinct subterm once, innermost first. Those under a binder may have loose indices."""
    seen: set[Term] = set()
    stack = [(t, False) for t in reversed(terms)]
    while stack:
        term, ready = stack.pop()
        if ready:
            yield term
        elif term not in seen:
            seen.add(term)
            stack.append((term, True))
            stack.extend((a, False) for a in reversed(term.args))


def abstract_sorts(terms: Iterable[Term]) -> frozenset[Sort]:
    found: set[Sort] = set()
    for t in subterms(*terms):
        found.update(t.sort.variables, *(s.variables for s in (t.data[1] if isinstance(t.data, tuple) else ())))
    return frozenset(found)


def ordered(terms: Iterable[Term]) -> list[Term]:
    return sorted(terms, key=lambda t: t.order)


ZERO, ONE, PI = num(0), num(1), make("pi")
TRUE, FALSE = make("true"), make("false")
