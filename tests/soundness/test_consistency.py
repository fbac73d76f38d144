"""No contradiction comes from the axioms: by our own search, or by z3 and cvc5 on their instances at edge values."""

from itertools import islice, product

import cvc5
import pytest
import z3

from lemmacheck.kernel.axioms import AXIOMS, axiom_formula, total_formula
from lemmacheck.kernel.smt import Query
from lemmacheck.outline import Lemma, have
from lemmacheck.run.tasks import settle
from lemmacheck.syntax.terms import FALSE, ordered, substitute
from tests.kernel.language import terms

VALUES = terms("""
    0; 1; -1; 2; 1/2; (0 for i in Int); (i for i in Int); (0 for x in Real); (x for x in Real); (1/x for x in Real);
    (true for x in Real); (false for x in Real); (true for i in Int); (i = 0 for i in Int)
""")


def instances(formula):
    variables = ordered(formula.free)
    choices = [[value for value in VALUES if value.sort.fits(x.sort)] or [x] for x in variables]
    return [substitute(formula, dict(zip(variables, values))) for values in islice(product(*choices), 60)]


def by_z3(query):
    return query.run()[0] == z3.unsat


def by_cvc5(query):
    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("tlimit-per", "3000")
    reader = cvc5.InputParser(solver)
    reader.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, f"(set-logic ALL) {query.text}", "axioms")
    while not (command := reader.nextCommand()).isNull():
        command.invoke(solver, reader.getSymbolManager())
    return solver.checkSat().isUnsat()


@pytest.mark.parametrize("refutes", [by_z3, by_cvc5])
def test_the_instances_are_not_contradictory(refutes):
    facts = [fact for name in AXIOMS for fact in instances(axiom_formula(name))]
    assert not refutes(Query(FALSE, facts, mode="core"))
    careless = instances(total_formula("y >= 0", "0^y = 0"))
    assert refutes(Query(FALSE, [*facts, *careless], mode="core"))


@pytest.mark.parametrize(
    "edges",
    [
        "0^0 + 0^1 + log(1) + asin(1)",
        "sum(k for k in 1..0) + factorial(0)",
        "E[x for x ~ Uniform(0, 1)] + lim(0 for t in Real)",
    ],
)
def test_the_search_finds_no_contradiction(edges):
    """The terms give each axiom something to be applied to."""
    claim = f"{edges} = 9"
    lemma = Lemma("absurd", claim, proof=(have(claim, using=list(AXIOMS)),))
    assert next(settle(lemma, 2))["verdict"] in ("refuted", "unknown")
