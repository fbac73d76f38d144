"""z3, which has no transcendental functions and is told elementary facts about them."""

import z3
from flint import fmpq

from benchmarks.peers.question import Question
from benchmarks.peers.smtlib import Reply, decide_with


def _check(script: str, milliseconds: int) -> Reply:
    # A context never forgets a recursive definition.
    solver = z3.Solver(ctx=z3.Context() if "define-fun-rec" in script else None)
    solver.set(timeout=milliseconds)
    solver.from_string(script)

    def model() -> dict[str, fmpq]:
        found = solver.model()
        values = {d.name(): found[d] for d in found.decls() if d.arity() == 0}
        values = {name: v.approx(30) if z3.is_algebraic_value(v) else v for name, v in values.items()}
        return {
            name: fmpq(v.as_string()) for name, v in values.items() if z3.is_rational_value(v) or z3.is_int_value(v)
        }

    return Reply(str(solver.check()), model)


def decide(question: Question) -> str | None:
    return decide_with(_check, {}, question)
