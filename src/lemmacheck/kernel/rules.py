"""The inference rules. Each takes sequents and plain data, and returns a sequent or raises `Rejected`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from lemmacheck.errors import Rejected
from lemmacheck.kernel import calculus
from lemmacheck.kernel.axioms import axiom_formula
from lemmacheck.kernel.definedness import unfolded
from lemmacheck.syntax.build import builtin, conj, conjuncts, eq, forall, implies
from lemmacheck.syntax.sorts import BOOL, Sort
from lemmacheck.syntax.terms import Term, lam, make, opened, substitute, substitute_sorts


class Sequent(NamedTuple):
    """Wherever the assumptions hold, so does the formula."""

    assumptions: frozenset[Term]
    formula: Term


Premises = Sequence[Sequent]


def _from(premises: Premises, formula: Term) -> Sequent:
    if formula.sort is not BOOL or formula.loose:
        raise Rejected("a step must conclude a whole formula")
    return Sequent(frozenset().union(*(p.assumptions for p in premises)), formula)


def _single(premises: Premises) -> Sequent:
    if len(premises) != 1:
        raise Rejected("this rule takes one premise")
    return Sequent(premises[0].assumptions, premises[0].formula)


def assume(premises: Premises, formula: Term) -> Sequent:
    return Sequent(frozenset([formula]), _from(premises, formula).formula)


def discharge(premises: Premises, condition: Term) -> Sequent:
    """From `B`, assuming the conjuncts of `A`, to `A implies B`."""
    assumptions, formula = _single(premises)
    return Sequent(
        assumptions - {condition, *conjuncts(condition)}, _from([], make("implies", condition, formula)).formula
    )


def chain(premises: Premises, goal: Term) -> Sequent:
    """Splits and joins conjunctions, and applies modus ponens to the premises in their order."""
    known: set[Term] = set()
    for premise in premises:
        pending = conjuncts(premise.formula)
        for formula in pending:
            known.add(formula)
            if formula.op == "implies" and known.issuperset(conjuncts(formula.args[0])):
                pending += conjuncts(formula.args[1])
    if not known.issuperset(conjuncts(goal)):
        raise Rejected(f"`chain`: {goal} is not among the premises and their consequences")
    return _from(premises, goal)


def generalise(premises: Premises, variable: Term) -> Sequent:
    assumptions, formula = _single(premises)
    if any(variable in a.free for a in assumptions):
        raise Rejected(f"`generalise`: an assumption mentions {variable}")
    return _from(premises, builtin("forall", lam(variable, formula)))


def specialise(premises: Premises, value: Term) -> Sequent:
    formula = _single(premises).formula
    if formula.op != "forall":
        raise Rejected(f"`specialise`: {formula} is not universal")
    return _from(premises, formula.args[0](value))


def instantiate(premises: Premises, sorts: Sequence[tuple[Sort, Sort]], values: Sequence[tuple[Term, Term]]) -> Sequent:
    """Replaces abstract sorts, and then free variables, in the assumptions and the formula alike."""
    assumptions, formula = _single(premises)
    new_sorts, new_values = dict(sorts), dict(values)

    def changed(term: Term) -> Term:
        return substitute(substitute_sorts(term, new_sorts), new_values)

    return Sequent(frozenset(map(changed, assumptions)), changed(formula))


def rewrite(premises: Premises, goal: Term) -> Sequent:
    """The goal is the first premise with some terms exchanged for their equals, as the other premises state them."""
    if not premises or any(p.formula.op != "eq" for p in premises[1:]):
        raise Rejected("`rewrite` takes a fact and equations")
    equal = {pair for p in premises[1:] for pair in (p.formula.args, p.formula.args[::-1])}

    def same(a: Term, b: Term) -> bool:
        if a is b or (a, b) in equal:
            return True
        if (
            not a.args
            or (a.op, a.data, len(a.args)) != (b.op, b.data, len(b.args))
            or not all(map(same, a.args, b.args))
        ):
            return False
        equal.add((a, b))
        return True

    if not same(premises[0].formula, goal):
        raise Rejected(f"`rewrite`: {goal} does not come from {premises[0].formula}")
    return _from(premises, goal)


def congruence(premises: Premises, a: Term, b: Term) -> Sequent:
    """Two terms with the same head are equal if their arguments are; two functions, if they agree everywhere."""

    def agree(s: Term, t: Term) -> Term:
        if s.op != "lam":
            return eq(s, t)
        if s.sort.widened() is not t.sort.widened():
            raise Rejected(f"`congruence`: {s} and {t} are functions on different sorts")
        x = opened(s, t.free)[0]
        return forall(x, agree(s(x), t(x)))

    if a is not b and (not a.args or (a.op, a.data, len(a.args)) != (b.op, b.data, len(b.args))):
        raise Rejected(f"`congruence`: {a} and {b} have different heads")
    pairs = [(a, b)] if a.op == "lam" else zip(a.args, b.args)
    return _from(premises, implies(conj(agree(s, t) for s, t in pairs if s is not t), eq(a, b)))


def unfold(premises: Premises, term: Term) -> Sequent:
    if not isinstance(term.data, tuple) or term.data[0].body is None:
        raise Rejected(f"`unfold`: {term} has no definition")
    return _from(premises, eq(term, unfolded(term)))


def smt(premises: Premises, goal: Term, opaque: Sequence[Term], mode: str) -> Sequent:
    if not isinstance(opaque, tuple | list):
        raise Rejected("`smt` takes a list of the terms that are left opaque")
    return _from(premises, goal)


def lemma(premises: Premises, goal: Term, name: str) -> Sequent:
    if not isinstance(name, str):
        raise Rejected("`lemma` takes a name")
    return _from(premises, goal)


RULES: dict[str, Callable[..., Sequent]] = {
    **{
        f.__name__: f
        for f in (assume, discharge, chain, generalise, specialise, instantiate, rewrite, congruence, unfold)
    },
    "axiom": lambda premises, name: _from(premises, axiom_formula(name)),
    "derive": lambda premises, body, x: _from(premises, calculus.derive(body, x)),
    "continuous": lambda premises, f: _from(premises, calculus.continuous(f, [p.formula for p in premises])),
    "measurable": lambda premises, f, whole=(): _from(premises, calculus.measurable(f, whole)),
    # These name their conclusion, and `verify` runs their decision procedures.
    **dict.fromkeys(("ring", "evaluate", "enclose"), _from),
    "smt": smt,
    "lemma": lemma,
}
