"""A statement as SymPy expressions, with all that SymPy's assumptions can hold of its hypotheses."""

import operator
from typing import Any, NamedTuple

import sympy
from sympy import stats
from sympy.stats.rv import RandomSymbol

from benchmarks.peers.question import Inexpressible, Question
from lemmacheck.kernel.evaluate import Evaluator
from lemmacheck.syntax.build import lt
from lemmacheck.syntax.sorts import INT, OMEGA
from lemmacheck.syntax.terms import ONE, ZERO, Term, make, opened

Expr = Any
RELATIONS = {"lt": sympy.Lt, "le": sympy.Le, "eq": sympy.Eq, "ne": sympy.Ne}
_SAME = "exp log sqrt floor sin cos tan asin acos atan sinh cosh tanh erf factorial binomial".split()  # noqa: SIM905
_LAWS = ("Normal", "Uniform", "Exponential", "Poisson", "Binomial", "Bernoulli")
_FUNCTIONS = {
    **{op: getattr(sympy, op) for op in _SAME},
    **{op: getattr(sympy, op.title()) for op in ("add", "mul", "pow", "abs", "min", "max", "and", "or", "not")},
    **{"neg": operator.neg, "div": operator.truediv, "implies": sympy.Implies, "ceil": sympy.ceiling, **RELATIONS},
    "pi": lambda: sympy.pi,
    "Phi": lambda x: (1 + sympy.erf(x / sympy.sqrt(2))) / 2,
    "ite": lambda condition, a, b: sympy.Piecewise((a, condition), (b, True)),
}
_BINDERS = {
    "sum": lambda f, i, a, b: sympy.Sum(f, (i, a, b)),
    "prod": lambda f, i, a, b: sympy.Product(f, (i, a, b)),
    "series": lambda f, i, a: sympy.Sum(f, (i, a, sympy.oo)),
    "integral_between": lambda f, x, a, b: sympy.Integral(f, (x, a, b)),
    "integral_above": lambda f, x, a: sympy.Integral(f, (x, a, sympy.oo)),
    "integral_below": lambda f, x, b: sympy.Integral(f, (x, -sympy.oo, b)),
    "integral_line": lambda f, x: sympy.Integral(f, (x, -sympy.oo, sympy.oo)),
    "lim": lambda f, x: sympy.limit(f, x, sympy.oo),
    "limit_below": lambda f, x: sympy.limit(f, x, -sympy.oo),
    "limit_at": lambda f, x, a: sympy.limit(f, x, a, "+-"),
    "derivative": lambda f, x, a: sympy.diff(f, x).subs(x, a),
}


class Formula(NamedTuple):
    """`and` or `or` of `parts`, or a relation of `gap` to 0."""

    op: str
    gap: Expr = sympy.S.Zero
    parts: tuple[Formula, ...] = ()

    @property
    def symbols(self) -> set[Expr]:
        return set(self.gap.free_symbols).union(*(part.symbols for part in self.parts))


class Translation:
    def __init__(self, question: Question) -> None:
        self.problem = problem = question.problem({*_FUNCTIONS, *_BINDERS, *_LAWS})
        self.lows, self.highs = problem.box()
        self.symbols = {x: self._symbol(x) for x in problem.variables if x.sort.is_number}
        self.symbols |= {x: RandomSymbol(sympy.Symbol(x.data, real=True)) for x in question.random}
        self._laws = [h for h in problem.given if h.op == "follows"]
        if len(self._laws) > 1 and "independent" not in question.operators:
            raise Inexpressible("dependent laws")
        for x, value in (h.args for h in problem.given if h.op == "eq"):
            if x in self.symbols and x not in value.free and self.symbols[x].is_Symbol:
                old, new = self.symbols[x], self.expression(value)
                if new.is_integer or not old.is_integer:
                    self.symbols = {y: s.subs(old, new) if y.sort.is_number else s for y, s in self.symbols.items()}
        for _, function, law in (h.args for h in self._laws):
            (x,) = function.free
            self.symbols[x] = getattr(stats, law.op)(x.data, *map(self.expression, law.args))
        self.given: list[Formula] = []
        self.complete = not question.random
        """Whether every hypothesis was translated, which a counterexample needs."""
        for hypothesis in (h for h in problem.given if h.op not in ("follows", "independent")):
            try:
                self.given.append(self.formula(hypothesis))
            except Inexpressible:
                self.complete = False

    def _symbol(self, x: Term) -> Expr:
        nonzero = not {lt(0, x), lt(x, 0), make("ne", ZERO, x), make("ne", x, ZERO)}.isdisjoint(self.problem.given)
        known = {"integer" if x.sort is INT else "real": True, **({"nonzero": True} if nonzero else {})}
        for bounds, sign, strict, weak in (
            (self.lows, 1, "positive", "nonnegative"),
            (self.highs, -1, "negative", "nonpositive"),
        ):
            if x in bounds and (bound := sign * Evaluator().value(bounds[x])) >= 0:
                return sympy.Symbol(x.data, **known, **{strict if nonzero or bound > 0 else weak: True})
        return sympy.Symbol(x.data, **known)

    def formula(self, term: Term) -> Formula:
        if term.op in ("and", "or"):
            return Formula(term.op, parts=tuple(map(self.formula, term.args)))
        if term.op in ("true", "false"):
            return Formula("eq" if term.op == "true" else "ne")
        if term.op not in RELATIONS:
            raise Inexpressible(term.op)
        return Formula(term.op, self.expression(term.args[0] - term.args[1]).doit())

    def expression(self, term: Term) -> Expr:
        op, args = term.op, term.args
        if op == "num":
            return sympy.Rational(int(term.data.p), int(term.data.q))
        if term in self.symbols:
            return self.symbols[term]
        if op == "app" and args[0].op == "var":
            if args[1].sort is OMEGA:
                return self.symbols[args[0]]
            return sympy.IndexedBase(args[0].data, real=True)[self.expression(args[1])]
        if op == "expect":
            body = opened(args[1])[1]
            if not self._laws:
                return stats.Expectation(self.expression(body).expand()).expand()
            indicator = body.op == "ite" and body.args[1] is ONE and body.args[2] is ZERO
            return stats.P(self.expression(body.args[0])) if indicator else stats.E(self.expression(body))
        if op in _BINDERS:
            x, body = opened(args[0], self.symbols)
            dummy = self.symbols[x] = sympy.Dummy(**{"integer" if x.sort is INT else "real": True})
            try:
                return _BINDERS[op](self.expression(body), dummy, *map(self.expression, args[1:]))
            finally:
                del self.symbols[x]
        if op not in _FUNCTIONS:
            raise Inexpressible(op)
        return _FUNCTIONS[op](*map(self.expression, args))
