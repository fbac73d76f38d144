"""The rule `smt`: quantifier-free consequence, decided by z3 on polynomials alone.

Every other subterm is an opaque variable. A quotient, a square root and a floor come with their guarded definitions.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import z3

from lemmacheck.errors import Rejected
from lemmacheck.kernel.algebra import exponent_of
from lemmacheck.syntax.sorts import BOOL, INT
from lemmacheck.syntax.terms import Term

MAX_SIZE = 500_000
MODES = ("nlsat", "core", "integer")
"""z3's complete solver for the reals, its general solver, and that solver told which terms are integers."""
_WORDS = {
    **{"add": "+", "mul": "*", "neg": "-", "lt": "<", "le": "<=", "eq": "=", "ite": "ite"},
    **{"and": "and", "or": "or", "not": "not", "implies": "=>"},
}
_refuted: set[str] = set()


class Query:
    """The SMT-LIB text that says: the facts hold and the goal does not."""

    def __init__(self, goal: Term, facts: Sequence[Term], opaque: Iterable[Term] = (), mode: str = "nlsat") -> None:
        if mode not in MODES or sum(t.order[0] for t in (goal, *facts)) > MAX_SIZE:
            raise Rejected("`smt`: unknown solver, or too large a query")
        self.mode, self._opaque = mode, set(opaque)
        self.names: dict[Term, str] = {}
        self._lines: list[str] = []
        self._texts: dict[Term, str] = {}
        for fact in facts:
            self._assert(self._text(fact))
        self._assert(f"(not {self._text(goal)})")
        self.text = "\n".join(self._lines)

    def _assert(self, text: str) -> None:
        self._lines.append(f"(assert {text})")

    def _variable(self, term: Term) -> str:
        name = self.names[term] = f"v{len(self.names)}"
        whole = term.sort is INT and self.mode == "integer"
        self._lines.append(f"(declare-const {name} {'Bool' if term.sort is BOOL else 'Int' if whole else 'Real'})")
        return f"(to_real {name})" if whole else name

    def _text(self, term: Term) -> str:
        text = self._texts.get(term)
        if text is None:
            text = self._texts[term] = self._variable(term) if term in self._opaque else self._translated(term)
        return text

    def _translated(self, term: Term) -> str:
        op, k = term.op, exponent_of(term)
        if op == "num":
            p, q = term.data.p, term.data.q
            size = f"{abs(p)}.0" if q == 1 else f"(/ {abs(p)}.0 {q}.0)"
            return f"(- {size})" if p < 0 else size
        if op in ("true", "false"):
            return op
        if k is None and op not in (*_WORDS, "div", "abs", "min", "max", "sqrt", "floor"):
            return self._variable(term)
        args = [self._text(a) for a in term.args]
        a, b = args[0], args[-1]
        if op in ("lt", "le", "eq") and term.args[0].sort is INT and term.args[1].sort is INT:
            self._assert(f"(or (<= (+ {a} 1.0) {b}) (= {a} {b}) (<= (+ {b} 1.0) {a}))")
        if op in _WORDS:
            return f"({_WORDS[op]} {' '.join(args)})"
        if op == "abs":
            return f"(let ((a {a})) (ite (< a 0.0) (- a) a))"
        if op in ("min", "max"):
            return f"(let ((a {a}) (b {b})) (ite (< a b) {'a b' if op == 'min' else 'b a'}))"
        if k is not None:
            a, b = "1.0", f"(let ((a {a})) (* 1.0 1.0{' a' * abs(k)}))"
            if k >= 0:
                return b
        if op == "div" and term.args[1].op == "num" and term.args[1].data != 0:
            return f"(/ {a} {b})"
        value = self._variable(term)
        if op == "sqrt":
            self._assert(f"(or (< {a} 0.0) (and (>= {value} 0.0) (= (* {value} {value}) {a})))")
        elif op == "floor":
            self._assert(f"(and (<= {value} {a}) (< {a} (+ {value} 1.0)))")
            if term.args[0].sort is INT:
                self._assert(f"(= {value} {a})")
        else:
            self._assert(f"(or (= {b} 0.0) (= (* {value} {b}) {a}))")
        return value

    def run(self, effort: int = 0, milliseconds: int = 0) -> tuple[Any, Any]:
        """z3's answer and its solver. `effort` is z3's count of work; 0 sets no limit."""
        solver = _nlsat().solver() if self.mode == "nlsat" else z3.SimpleSolver()
        if effort:
            solver.set("rlimit", effort, "timeout", milliseconds)
        solver.from_string(self.text)
        answer = solver.check()
        if answer == z3.unsat:
            if len(_refuted) > 20_000:
                _refuted.clear()
            _refuted.add(self.text)
        return answer, solver


@cache
def _nlsat() -> Any:
    return z3.Tactic("qfnra-nlsat")


def check_smt(goal: Term, facts: Sequence[Term], opaque: Sequence[Term], mode: str) -> None:
    query = Query(goal, facts, opaque, mode)
    if query.text not in _refuted and query.run()[0] != z3.unsat:
        raise Rejected(f"`smt`: {goal} does not follow")
