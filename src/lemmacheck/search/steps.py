"""Derived rules: short names for the kernel's rules and their usual combinations. None of them searches."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from lemmacheck.kernel.algebra import is_arithmetic
from lemmacheck.kernel.axioms import AXIOMS
from lemmacheck.kernel.proof import Proof
from lemmacheck.library import index
from lemmacheck.search.effort import Stuck
from lemmacheck.syntax.build import builtin, conj, conjuncts, eq, negation
from lemmacheck.syntax.sorts import Sort, match_sorts
from lemmacheck.syntax.terms import (
    FALSE,
    TRUE,
    Operand,
    Term,
    lam,
    lift,
    opened,
    rebuilt,
    replace,
    substitute_sorts,
    subterms,
)

building: dict[str, Term] | None = None
"""While the library is being proved: the lemmas proved so far, which are then the only ones on offer."""
TRIVIAL = Proof("chain", [], TRUE)


def noted(proof: Proof, kind: str, *terms: Any) -> Proof:
    """The same proof with a note, which `explain` puts into words."""
    step = Proof("chain", [proof], proof.formula)
    step.note = (kind, *terms)
    return step


def assume(formula: Term) -> Proof:
    """A conjunction is assumed part by part."""
    return chain(formula, *(Proof("assume", [], part) for part in conjuncts(formula)))


def chain(goal: Term, *facts: Proof) -> Proof:
    """Conjunctions and modus ponens. An implication comes after the facts that it needs."""
    return facts[0] if len(facts) == 1 and facts[0].formula is goal else Proof("chain", facts, goal)


def both(facts: Iterable[Proof]) -> Proof:
    facts = list(facts)
    return chain(conj(f.formula for f in facts), *facts)


def parts(fact: Proof) -> list[Proof]:
    return [chain(c, fact) for c in conjuncts(fact.formula)]


def detach(rule: Proof, *facts: Proof) -> Proof:
    """Modus ponens, if there is anything to detach."""
    return chain(rule.formula.args[1], *facts, rule) if rule.formula.op == "implies" else rule


def conditions(rule: Proof) -> list[Term]:
    return conjuncts(rule.formula.args[0]) if rule.formula.op == "implies" else []


def discharge(condition: Term, proof: Proof) -> Proof:
    return proof if condition is TRUE else Proof("discharge", [proof], condition)


def cut(proof: Proof, facts: Iterable[Proof]) -> Proof:
    """Replaces assumptions of `proof` by proofs of them."""
    needed = [f for f in facts if f.rule != "assume" and not proof.assumptions.isdisjoint(conjuncts(f.formula))]
    if not needed:
        return proof
    return chain(proof.formula, *needed, discharge(conj(f.formula for f in needed), proof))


def smt(goal: Term, *facts: Proof, opaque: Sequence[Term] = (), mode: str = "core") -> Proof:
    """A consequence so plain that z3 is not asked until the finished proof is checked.

    `opaque` only spares z3 work, so a term that is built from the other opaque ones stays visible.
    """

    def built(term: Term) -> bool:
        return all(a in opaque or a.op == "num" or (is_arithmetic(a) and built(a)) for a in term.args)

    return Proof("smt", facts, goal, tuple(t for t in opaque if not (is_arithmetic(t) and built(t))), mode)


def by_cases(condition: Term, if_true: Proof, if_false: Proof, other: Term | None = None, *facts: Proof) -> Proof:
    """Joins proofs that assume `condition` and `other`, by default its negation; `facts` show that one holds."""
    other = negation(condition) if other is None else other
    goal = if_true.formula
    return smt(
        goal,
        discharge(condition, if_true),
        discharge(other, if_false),
        *facts,
        opaque=[goal][: goal not in (FALSE, *subterms(condition, other))],
    )


def generalise(variable: Term, proof: Proof) -> Proof:
    return Proof("generalise", [proof], variable)


def specialise(fact: Proof, *values: Term) -> Proof:
    for value in values:
        fact = Proof("specialise", [fact], value)
    return fact


def instantiate(proof: Proof, values: Mapping[Term, Term], sorts: Mapping[Sort, Sort] | None = None) -> Proof:
    changed = {s: t for s, t in (sorts or {}).items() if s is not t}
    pairs = [(substitute_sorts(v, changed), t) for v, t in values.items()]
    pairs = [(v, t) for v, t in pairs if v is not t]
    return Proof("instantiate", [proof], tuple(changed.items()), tuple(pairs)) if pairs or changed else proof


def reflexive(term: Term) -> Proof:
    return Proof("congruence", [], term, term)


def rewrite(goal: Term, fact: Proof, *equations: Proof) -> Proof:
    return fact if fact.formula is goal else Proof("rewrite", [fact, *equations], goal)


def _changes(equations: Iterable[Proof]) -> dict[Term, Term]:
    return {e.formula.args[0]: e.formula.args[1] for e in equations}


def rewritten(fact: Proof, *equations: Proof) -> Proof:
    """`fact` with the left side of each equation replaced by its right."""
    return rewrite(replace(fact.formula, _changes(equations)), fact, *equations)


def converted(term: Term, *equations: Proof) -> Proof:
    """That `term` equals itself with the left side of each equation replaced by its right."""
    return rewrite(eq(term, replace(term, _changes(equations))), reflexive(term), *equations)


def rewritten_right(equation: Proof, *equations: Proof) -> Proof:
    return transitive(equation, converted(right(equation), *equations))


def converted_at(term: Term, place: int, equation: Proof) -> Proof:
    """That `term` equals itself with one argument replaced by its equal."""
    args = list(term.args)
    args[place] = right(equation)
    return rewrite(eq(term, rebuilt(term, args)), reflexive(term), equation)


def extended(variables: Sequence[Term], equation: Proof) -> Proof:
    """That two functions are equal, from an equation between their values at arbitrary `variables`."""
    a, b = equation.formula.args
    for x in reversed(variables):
        a, b, equation = lam(x, a), lam(x, b), generalise(x, equation)
    return detach(Proof("congruence", [], a, b), equation)


def symmetric(equation: Proof) -> Proof:
    a, b = equation.formula.args
    return rewrite(eq(b, a), reflexive(a), equation)


def transitive(first: Proof, *rest: Proof) -> Proof:
    for step in rest:
        first = rewrite(eq(first.formula.args[0], step.formula.args[1]), first, step)
    return first


def right(equation: Proof) -> Term:
    return equation.formula.args[1]


def evaluated(formula: Term) -> Proof:
    return Proof("evaluate", [], formula)


def unfolding(term: Term) -> Proof:
    return Proof("unfold", [], term)


def available(name: str) -> bool:
    return name in AXIOMS or name in (index.stored() if building is None else building)


@cache
def _stated(name: str) -> Proof:
    if name in AXIOMS:
        return Proof("axiom", [], name)
    return Proof("lemma", [], index.proof_of(name).formula if building is None else building[name], name)


def instance_of(general: Proof, values: Mapping[str, Operand]) -> Proof:
    """A closed theorem at some values of its variables, given by name. Abstract sorts follow from the values."""
    variables = {v.data: v for v in general.formula.free}
    chosen = {variables[name]: lift(value) for name, value in values.items() if name in variables}
    generic = [(v.sort, t.sort) for v, t in chosen.items() if v.sort.variables]
    return instantiate(general, chosen, match_sorts(generic))


def lemma(name: str, /, **values: Operand) -> Proof:
    """An axiom or a lemma of the library, at some values of its variables."""
    if not available(name):
        raise Stuck
    return instance_of(_stated(name), values)


def witnessed(goal: Term, value: Term, proof: Proof) -> Proof:
    """`any(p(x) for x)` from `p(value)`."""
    general = lemma("exists.intro")
    rule = instantiate(general, *_quantifier(general, goal, value))
    return chain(goal, proof, rule)


def chosen(fact: Proof) -> tuple[Term, Proof]:
    """From `any(p(x) for x)`: a term that satisfies `p`, and the proof that it does."""
    predicate = fact.formula.args[0]
    general = lemma("exists.elim")
    rule = instantiate(general, *_quantifier(general, fact.formula))
    return builtin("some", predicate), chain(rule.formula.args[1], fact, rule)


def _quantifier(general: Proof, formula: Term, value: Term | None = None) -> tuple[dict[Term, Term], dict[Sort, Sort]]:
    predicate = formula.args[0]
    values = {v: predicate if v.data == "p" or value is None else value for v in general.formula.free}
    return values, {Sort("S"): predicate.data}


def eliminated(proof: Proof, variable: Term, fact: Proof) -> Proof:
    """Frees `proof` of its assumptions about a variable that stands for the object which `fact` says exists."""
    value, holds = chosen(fact)
    condition = fact.formula.args[0](variable)
    return chain(proof.formula, holds, instantiate(discharge(condition, proof), {variable: value}))


def closed_over(variables: Iterable[Term], condition: Term, proof: Proof) -> Proof:
    """That for all `variables`, `condition` implies what was proved assuming it."""
    proof = discharge(condition, proof)
    for variable in reversed(list(variables)):
        proof = generalise(variable, proof)
    return proof


def counterexample(fact: Proof) -> Proof:
    """From `not all(p(x) for x)`: that `p` fails for some chosen term."""
    general = lemma("forall.counterexample")
    return detach(instantiate(general, *_quantifier(general, fact.formula.args[0])), fact)


def certain_part(fact: Proof) -> Proof:
    """From an almost sure conjunction: those of its parts that do not depend on the outcome."""
    law, predicate = fact.formula.args
    certain = conj(part for part in conjuncts(predicate.args[0]) if not part.loose)
    if certain is TRUE:
        raise Stuck
    x, body = opened(predicate)
    weaken = lemma("almost.weaken", mu=law, p=predicate, q=lam(x, certain))
    surely = detach(weaken, fact, closed_over([x], body, chain(certain, assume(body))))
    return detach(lemma("almost.constant", mu=law, c=certain), surely)
