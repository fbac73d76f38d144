"""One SMT-LIB translation, and one way of asking, for z3 and cvc5."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from flint import fmpq

from benchmarks.peers.lowering import lowered
from benchmarks.peers.question import Inexpressible, Problem, Question
from lemmacheck.kernel.meaning import CONSTANT, Meaning
from lemmacheck.syntax.build import builtin, conj, eq, implies, ite, le, lt, ne
from lemmacheck.syntax.scope import Scope
from lemmacheck.syntax.sorts import INT, REAL, Sort
from lemmacheck.syntax.terms import ONE, Term, lam, make, substitute, var

_FACTS = {
    "exp": """f > 0 and f >= 1 + u and (f = 1 + u iff u = 0) and (u < 0 implies f < 1)
              and (u = 1 implies 2.718281828459045 < f < 2.718281828459046)""",
    "log": "u > 0 implies exp(f) = u",
    "sin": "f^2 + cos(u)^2 = 1 and -abs(u) <= f <= abs(u)",
    "cos": "1 - u^2/2 <= f <= 1",
    "asin": "abs(2*f) <= pi",
    "atan": "abs(2*f) < pi",
    "Phi": "0 < f < 1 and (u > 0 implies 2*f > 1) and (u < 0 implies 2*f < 1) and (u = 0 implies 2*f = 1)",
    "pi": "3.141592653589793 < f < 3.141592653589794",
}
"""What a solver is told about the value `f` of a function at `u`."""
_INCREASING = ("exp", "atan", "Phi")
_SIGNS = {
    **{"add": "+", "mul": "*", "neg": "-", "div": "/", "lt": "<", "le": "<=", "eq": "=", "ne": "distinct"},
    **{"implies": "=>", "and": "and", "or": "or", "not": "not", "ite": "ite"},
}


@cache
def _fact(op: str) -> Term:
    return lowered(Scope().formula(_FACTS[op]))


def _power(base: Term, exponent: Term) -> Term:
    """A power with any exponent, through `exp` and `log`."""
    if exponent.sort is INT:
        sign = ite(make("or", lt(0, base), eq(make("floor", exponent / 2) * 2, exponent)), 1, -1)
        value = sign * make("exp", exponent * make("log", make("abs", base)))
    else:
        value = make("exp", exponent * make("log", base))
    return lowered(ite(eq(base, 0), ite(eq(exponent, 0), 1, 0), value))


class Script:
    """Declarations and formulas. `native` names the transcendental functions that the solver has."""

    def __init__(self, native: Mapping[str, str], divides: bool = True) -> None:
        self.native, self._divides = native, divides
        self.constants: dict[Term, str] = {}
        self.functions: dict[Term, tuple[str, str]] = {}
        self.facts: list[str] = []
        self.exact = True
        """Whether a model of the script is a model of the statement."""
        self._bound: list[Term] = []
        self._values: dict[Term, Term] = {}

    def _symbol(self, x: Term) -> str:
        if x in self._bound:
            return f"b{self._bound.index(x)}"
        if x.sort.is_number:
            return self.constants.setdefault(x, f"c{len(self.constants)}")
        sort, sources = x.sort, []
        while sort.is_function:
            sources, sort = [*sources, self._sort(sort.args[0])], sort.args[1]
        name = f"f{len(self.functions)}"
        return self.functions.setdefault(x, (name, f"(declare-fun {name} ({' '.join(sources)}) {self._sort(sort)})"))[0]

    def _sort(self, sort: Sort) -> str:
        if not sort.is_number:
            raise Inexpressible(sort)
        return "Int" if sort is INT else "Real"

    def _opened(self, function: Term) -> tuple[Term, Term]:
        x = var(f"bound#{len(self._bound)}", function.data)
        self._bound.append(x)
        return x, function(x)

    def binders(self, variables: Sequence[Term]) -> str:
        return " ".join(f"({self._symbol(x)} {self._sort(x.sort)})" for x in variables)

    def _named(self, term: Term, fact: Callable[[Term], Term], extra: Callable[[str], str] = str) -> str:
        """A new symbol for the value of `term`, of which `fact` is asserted. Under a binder it is a function."""
        if term not in self._values:
            outer = [x for x in self._bound if x in term.free]
            sort = REAL
            for x in reversed(outer):
                sort = lam(x, var("", sort)).sort
            self._values[term] = var(f"value#{len(self._values)}", sort)(*outer)
            text = extra(self.text(fact(self._values[term])))
            self.facts.append(f"(forall ({self.binders(outer)}) {text})" if outer else text)
        return self.text(self._values[term])

    def _function(self, term: Term) -> str:
        op, argument = term.op, (*term.args, ONE)[0]
        own = self.native.get(op)
        call = own and (f"({own} {self.text(argument)})" if term.args else own)
        if call and op != "exp":
            return call
        self.exact &= bool(own) or op == "log"
        bound = set(self._bound)
        others = [t for t in self._values if t.op == op != "log" and t.free & bound == term.free & bound][:20]

        def fact(value: Term) -> Term:
            parts = [substitute(_fact(op), {var("u"): argument, var("f"): value})]
            for other in (t for t in others if t.args):
                (u,), f = other.args, self._values[other]
                parts.append(implies(eq(argument, u), eq(value, f)))
                if op in _INCREASING:
                    parts += [implies(lt(argument, u), lt(value, f)), implies(lt(u, argument), lt(f, value))]
            return conj(parts)

        return self._named(term, fact, lambda known: f"(and {known} (= {self.text(term)} {call}))" if call else known)

    def _raised(self, base: Term, exponent: Term) -> str:
        if exponent.op != "num" or exponent.data.q > 20 or abs(exponent.data) > 10_000:
            return self.text(_power(base, exponent))
        top, degree = int(exponent.data.p), int(exponent.data.q)
        if top < 0:
            return self.text(ONE / base**-exponent.data)
        if degree == 1:
            factor = self.text(base)
        else:
            root = base ** fmpq(1, degree)
            factor = self._named(root, lambda r: implies(le(0, base), conj([le(0, r), eq(r**degree, base)])))
        return f"(let ((b {factor})) (* 1.0{' b' * top}))" if top else "1.0"

    def _recursive(self, term: Term) -> str:
        """A sum, product or maximum, as a function defined by recursion on its upper end."""
        key, outer = (
            make(term.op, term.args[0], ONE, ONE, data=term.data),
            [x for x in self._bound if x in term.args[0].free],
        )
        passed = "".join(f" {self._symbol(x)}" for x in outer)
        if key not in self.functions:
            i, body = self._opened(term.args[0])
            item, index, name = self.text(body), self._symbol(i), f"r{len(self._bound)}_{len(self.functions)}"
            rest = f"({name} start (- {index} 1){passed})"
            step = {
                "sum": f"(ite (< {index} start) 0.0 (+ {rest} {item}))",
                "prod": f"(ite (< {index} start) 1.0 (* {rest} {item}))",
                "maximum": f"(ite (and (> {index} start) (> {rest} {item})) {rest} {item})",
            }[term.op]
            self.functions[key] = name, f"(define-fun-rec {name} ((start Int) {self.binders([i, *outer])}) Real {step})"
        return f"({self.functions[key][0]} {self.integer(term.args[1])} {self.integer(term.args[2])}{passed})"

    def integer(self, term: Term) -> str:
        if term.op == "num":
            return str(term.data) if term.data >= 0 else f"(- {-term.data})"
        if term.op in ("add", "mul", "neg"):
            return f"({_SIGNS[term.op]} {' '.join(map(self.integer, term.args))})"
        if term.op in ("var", "app"):
            return self._applied(term)
        return f"(to_int {self.text(term.args[0] if term.op == 'floor' else term)})"

    def _applied(self, term: Term) -> str:
        arguments: list[str] = []
        while term.op == "app":
            term, argument = term.args
            arguments.insert(0, self.integer(argument) if term.sort.args[0] is INT else self.text(argument))
        if term.op != "var":
            raise Inexpressible(term.op)
        return f"({self._symbol(term)} {' '.join(arguments)})" if arguments else self._symbol(term)

    def text(self, term: Term) -> str:
        """A formula, or a term of sort `Real`."""
        op, args = term.op, term.args
        if op == "num":
            size = f"{abs(term.data.p)}.0" if term.sort is INT else f"(/ {abs(term.data.p)}.0 {term.data.q}.0)"
            return size if term.data >= 0 else f"(- {size})"
        if op in ("var", "app", "floor"):
            return f"(to_real {self.integer(term)})" if term.sort is INT else self._applied(term)
        if op == "div" and not self._divides:
            return self._named(term, lambda ratio: conj([ne(args[1], 0), eq(ratio * args[1], args[0])]))
        if op in _SIGNS:
            return f"({_SIGNS[op]} {' '.join(map(self.text, args))})"
        if op in ("abs", "min", "max"):
            a, b = (args[0], -args[0]) if op == "abs" else args
            return f"(let ((a {self.text(a)}) (b {self.text(b)})) (ite ({'<=' if op == 'min' else '>='} a b) a b))"
        if op in ("pow", "sqrt"):
            return self._raised(*(args if op == "pow" else (args[0] ** fmpq(1, 2)).args))
        if op in _FACTS:
            return self._function(term)
        if op in ("forall", "exists"):
            x, body = self._opened(args[0])
            return f"({op} ({self.binders([x])}) {self.text(body)})"
        if op in ("sum", "prod", "maximum"):
            return self._recursive(term)
        if op == "factorial":
            i = var("i", INT)
            return self.text(builtin("prod", lam(i, i), 1, args[0]))
        if op == "binomial":
            whole, part, rest = (make("factorial", k) for k in (*args, args[0] - args[1]))
            return self.text(ite(lt(*args), 0, whole / (part * rest)))
        if op in ("true", "false"):
            return op
        raise Inexpressible(op)

    def asserting(self, formula: str, declared: Sequence[Term]) -> str:
        constants = [f"(declare-const {self._symbol(x)} {self._sort(x.sort)})" for x in declared]
        return "\n".join([*constants, *(text for _, text in self.functions.values()), f"(assert {formula})"])


class Reply(NamedTuple):
    status: str
    model: Callable[[], dict[str, fmpq]]
    """The values of the constants by name, if the status is `sat`."""


Solver = Callable[[str, int], Reply]
"""Checks a script within so many milliseconds."""


def _attempt(question: Question, problem: Problem, script: Script, solver: Solver, seconds: float) -> str | None:
    parts = [*map(script.text, problem.given), f"(not {script.text(problem.claim)})"]
    text = script.asserting(f"(and true {' '.join([*script.facts, *parts])})", list(script.constants))
    reply = solver(text, max(1, int(1000 * seconds)))
    if reply.status != "sat":
        return "proved" if reply.status == "unsat" else None
    if script.exact:
        return "refuted"
    model = reply.model()
    point = {x: model[name] for x, name in script.constants.items() if name in model}
    return "refuted" if question.confirms(problem, point) else None


def _rate(question: Question, script: Script, solver: Solver) -> str | None:
    """Asks whether, for some hidden constant of the hypotheses, every constant fails somewhere."""
    meaning, hidden = Meaning(question.statement), var("K#0")
    premise = substitute(meaning.premise, dict.fromkeys(meaning.hidden, hidden))
    failure = f"{script.text(lowered(premise))} (not {script.text(lowered(meaning.claim))})"
    if script.functions:
        raise Inexpressible("a rate with sequences")
    fixed = [x for x in script.constants if x is hidden or x in question.statement.constants]
    varying = [x for x in [*script.constants, var("#unused")] if x not in (*fixed, CONSTANT)]
    somewhere = f"(exists ({script.binders(varying)}) (and {' '.join(script.facts)} {failure}))"
    always = f"(forall ({script.binders([CONSTANT])}) (=> {script.text(lt(0, CONSTANT))} {somewhere}))"
    status = solver(script.asserting(always, fixed), max(1, int(1000 * question.left))).status
    return "proved" if status == "unsat" else "refuted" if status == "sat" and script.exact else None


def decide_with(solver: Solver, native: Mapping[str, str], question: Question) -> str | None:
    """Small cases get the first third of the time, or all of it where the solver cannot state the general one."""
    question.refuse("follows")
    if question.statement.is_rate:
        return _rate(question, Script(native, divides=False), solver)
    kept = 0 if question.random else 2 * question.timeout / 3
    for case in question.small_cases():
        if question.left <= kept:
            break
        with suppress(Inexpressible):
            if _attempt(question, case, Script(native), solver, (question.left - kept) / 3) == "refuted":
                return "refuted"
    return None if question.random else _attempt(question, question.problem(), Script(native), solver, question.left)
