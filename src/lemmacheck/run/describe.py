"""A search's outcome as the plain data that results and reports are made of."""

from typing import Any

from flint import arb, ctx, fmpq

from lemmacheck.kernel.axioms import AXIOMS
from lemmacheck.kernel.definedness import defined, plain
from lemmacheck.kernel.evaluate import PRECISIONS, Evaluator, truth
from lemmacheck.kernel.meaning import TIME, Meaning, Witness
from lemmacheck.kernel.proof import Proof, Theorem
from lemmacheck.kernel.smt import Query
from lemmacheck.library import index
from lemmacheck.outline import OWN
from lemmacheck.search.decide import Attempt
from lemmacheck.search.effort import FAILURES, Effort, OutOfTime
from lemmacheck.search.explain import explain
from lemmacheck.search.general.context import Context
from lemmacheck.search.general.survey import Survey
from lemmacheck.search.refute.points import folded
from lemmacheck.search.refute.witnesses import Found
from lemmacheck.syntax.build import conjuncts
from lemmacheck.syntax.elaborate import AMBIENT
from lemmacheck.syntax.printer import SIGNS, show
from lemmacheck.syntax.sorts import INT, OMEGA
from lemmacheck.syntax.statement import Statement
from lemmacheck.syntax.terms import ZERO, Term, num, var


def stopped_at(attempt: Attempt) -> dict[str, Any]:
    """The goal that remained, and the step of the outline that asked for it."""
    answer = {"remaining": show(attempt.meaning.claim if attempt.remaining is None else attempt.remaining)}
    if attempt.failed_at.file:
        answer |= {"reason": "a step of the outline could not be shown", "failed_at": str(attempt.failed_at)}
    return answer


def unknown(attempt: Attempt) -> dict[str, Any]:
    tried = "; ".join(attempt.tried)
    return {"verdict": "unknown", "reason": tried and f"tried {tried}"} | stopped_at(attempt)


def settled(
    statement: Statement, found: Found, example: Found | None, theorem: Theorem, extras: frozenset[str]
) -> dict[str, Any]:
    answer: dict[str, Any] = {"verdict": found.verdict}
    if found.witness:
        answer["witness"] = witness_json(statement, found.witness)
        if (
            detail := _sides(statement, found.witness)
            if found.verdict == "refuted"
            else _lacking(statement, found.witness)
        ):
            answer["sides" if found.verdict == "refuted" else "needs"] = detail
    if found.verdict == "proved":
        answer["satisfiable"] = bool(example) or not conjuncts(Meaning(statement).premise)
        if example and example.witness:
            answer["example"] = witness_json(statement, example.witness)
    if statement.random and (assumed := conjuncts(Meaning(statement).assumed)):
        answer["assumed"] = [show(formula) for formula in assumed]
    answer["engines"] = sorted(theorem.engines)
    answer["axioms"] = sorted(name for name in theorem.axioms if AXIOMS[name].kind != "cited")
    answer["cited"] = sorted(name for name in theorem.axioms if AXIOMS[name].kind == "cited")
    answer["lemmas"] = sorted(name for name in theorem.lemmas if not name.startswith(OWN))
    answer["uses"] = sorted(name.removeprefix(OWN) for name in theorem.lemmas if name.startswith(OWN))
    if "proof" in extras:
        quiet = {name for name in theorem.lemmas if name in index.stored() and not index.title_of(name)}
        quiet |= {name for name in theorem.axioms if AXIOMS[name].kind == "definition"}
        answer["proof"] = explain(found.proof, frozenset(quiet))
    if "smt2" in extras:
        answer["smt2"] = obligations(found.proof)
    return answer


def obligations(proof: Proof) -> list[str]:
    """Each z3 step as an SMT-LIB script that should be `unsat`."""
    queries = [Query(s.args[0], [p.formula for p in s.premises], *s.args[1:]) for s in proof.steps() if s.rule == "smt"]
    logics = ["QF_NIRA" if query.mode == "integer" else "QF_NRA" for query in queries]
    return list(
        dict.fromkeys(f"(set-logic {logic})\n{query.text}\n(check-sat)" for logic, query in zip(logics, queries))
    )


def _table(function: Term, depth: int = 0) -> Any:
    """A function of integers that is 0 but for some listed cases, as a dictionary; any other term as text."""
    if function.op != "lam" or function.data is not INT:
        return show(function)
    i = var(f"i#{depth}", INT)
    body, table = function(i), {}
    while (
        body.op == "ite" and body.args[0].op == "eq" and body.args[0].args[0] is i and body.args[0].args[1].op == "num"
    ):
        table[show(body.args[0].args[1])], body = _table(body.args[1], depth + 1), body.args[2]
    return table if _is_zero(body) else show(function)


def _is_zero(term: Term) -> bool:
    return _is_zero(term.args[0]) if term.op == "lam" else term is ZERO


def witness_json(statement: Statement, witness: Witness) -> dict[str, Any]:
    law, shown = witness.values.get(AMBIENT), {}
    atoms = (
        range(1, int(law.args[2].data.p) + 1)
        if law is not None and law.op == "Finite" and law.args[2].op == "num"
        else None
    )
    for variable, value in witness.values.items():
        name = "P" if variable is AMBIENT else variable.data.partition("#")[0]
        random = variable.sort.is_function and variable.sort.args[0] is OMEGA
        if atoms and law is not None and (random or variable is AMBIENT):
            shown[name] = [show(folded(value(law.args[1](k)) if random else law.args[0](k))) for k in atoms]
        elif (
            law is None
            or law.op != "Product"
            or not (variable is AMBIENT or (random and variable not in statement.random))
        ):
            shown[name + "[]" * (name in shown)] = _table(value)
    return shown


def number(term: Term) -> str | None:
    """The value of a closed term: exact if that is short, and otherwise to ten digits."""
    for precision in PRECISIONS:
        with ctx.workprec(precision):
            value = Evaluator(steps=200_000).value(term)
        if isinstance(value, fmpq) and value.height_bits() < 100:
            return show(num(value))
        if value is not None and arb(value).rel_accuracy_bits() > 40:
            return str(arb(value).str(10, radius=False))
    return None if value is None else "0"


def _evaluated(term: Term) -> Term:
    survey = Survey(Context(Effort(seconds=0.5)), term)
    try:
        survey.simplify(term)
    except (OutOfTime, *FAILURES):
        return term
    return survey.simplest(term)


def _sides(statement: Statement, witness: Witness) -> dict[str, str] | None:
    """The link that fails, and the values of its two sides."""
    links = [link for link in conjuncts(statement.claim) if link.op in SIGNS and link.args[0].sort.is_number]
    closed = [_evaluated(plain(witness.into(link))) if not statement.is_rate else link for link in links]
    ranked = sorted(
        zip(links, closed), key=lambda pair: {False: 0, None: 1, True: 2}[truth(pair[1], 200_000, (128, 1024))]
    )
    if not ranked or len(links) < len(conjuncts(statement.claim)):
        return None
    link = ranked[0][0]
    sides = [_evaluated(plain(witness.into(side))) for side in link.args[:2]]
    left, right = (show(side) if TIME in side.free else number(side) or show(side) for side in sides)
    return {"link": show(link), "left": left, "relation": SIGNS[link.op], "right": right}


def _lacking(statement: Statement, witness: Witness) -> str | None:
    """A condition for having a value that fails at the witness."""
    conditions = conjuncts(plain(defined(statement.claim)))
    verdicts = [truth(plain(witness.into(c)), 200_000, (128, 1024)) for c in conditions]
    return next((show(c) for wanted in (False, None) for c, v in zip(conditions, verdicts) if v is wanted), None)
