"""cvc5, with its own transcendental functions, and coverings where the statement is polynomial."""

import re

import cvc5
from flint import fmpq

from benchmarks.peers.question import Question
from benchmarks.peers.smtlib import Reply, decide_with

_NATIVE = {"exp": "exp", "sin": "sin", "cos": "cos", "asin": "arcsin", "atan": "arctan", "pi": "real.pi"}


def _check(script: str, milliseconds: int) -> Reply:
    words = set(re.findall(r"[\w.]+", script))
    polynomial = words.isdisjoint(_NATIVE.values())
    logic = "ALL" if words & {"Int", "to_int", "forall", "exists", "fun"} else "QF_NRA" if polynomial else "QF_NRAT"
    terms = cvc5.TermManager()
    solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
    solver.setOption("tlimit-per", str(milliseconds))
    solver.setOption("incremental", "false")
    for switch in ("produce-models", "nl-ext-tplanes", *["nl-cov"] * polynomial):
        solver.setOption(switch, "true")
    reader = cvc5.InputParser(solver, symbols)
    reader.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, f"(set-logic {logic}) {script}", "script")
    while not (command := reader.nextCommand()).isNull():
        if error := command.invoke(solver, symbols):
            raise ValueError(error)

    def model() -> dict[str, fmpq]:
        values = {t.getSymbol(): solver.getValue(t) for t in symbols.getDeclaredTerms() if not t.getSort().isFunction()}
        return {name: fmpq(*v.getRealValue().as_integer_ratio()) for name, v in values.items() if v.isRealValue()}

    return Reply(str(solver.checkSat()).split()[0], model)


def decide(question: Question) -> str | None:
    return decide_with(_check, _NATIVE, question)
