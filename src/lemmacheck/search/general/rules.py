"""Quantified facts and lemmas as rules, and the instances of them that some terms call for."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache

from lemmacheck.errors import SortError
from lemmacheck.kernel.algebra import is_arithmetic
from lemmacheck.kernel.functions import TABLE
from lemmacheck.kernel.proof import Proof
from lemmacheck.search.general.matching import Match, Matcher, spine
from lemmacheck.search.steps import assume, chain, instantiate, parts, rewrite, smt, specialise, unfolding
from lemmacheck.syntax.build import conjuncts, implies
from lemmacheck.syntax.sorts import BOOL
from lemmacheck.syntax.terms import CONNECTIVES, Term, abstract_sorts, ordered, var

_SCALAR = frozenset((*TABLE, *CONNECTIVES, "add", "mul", "neg", "div", "pow", "min", "max", "lt", "le", "eq", "ite"))
MAX_INSTANCES = 12


def is_leaf(term: Term) -> bool:
    """Whether the scalar prover sees this term as a variable."""
    if term.op in ("eq", "ite"):
        return not term.args[1].sort.is_number and term.args[1].sort is not BOOL
    return bool(term.args) and term.op not in _SCALAR


@lru_cache(maxsize=1 << 14)
def leaves(term: Term) -> tuple[Term, ...]:
    """The outermost leaves."""
    return (term,) if is_leaf(term) else tuple(dict.fromkeys(leaf for a in term.args for leaf in leaves(a)))


@lru_cache(maxsize=1 << 14)
def named_terms(term: Term) -> tuple[Term, ...]:
    """The subterms outside binders that are more than arithmetic and logic: what a pattern may match."""
    inner = [t for a in term.args if a.op != "lam" for t in named_terms(a)]
    plain = not term.args or is_arithmetic(term) or (term.sort is BOOL and not is_leaf(term)) or term.sort.is_function
    return tuple(dict.fromkeys(inner if plain else [term, *inner]))


@lru_cache(maxsize=1 << 14)
def unknowns(term: Term) -> frozenset[Term]:
    """The variables and leaves on which a term's value depends."""
    return frozenset([term]) if is_leaf(term) or term.op == "var" else frozenset().union(*map(unknowns, term.args))


@lru_cache(maxsize=1 << 14)
def is_quantified(formula: Term) -> bool:
    """Whether a formula has parts that z3 cannot use as they stand."""
    if is_leaf(formula):
        return formula.sort is BOOL and formula.op not in ("app", "eq")
    return any(is_quantified(part) for part in formula.args if part.sort is BOOL)


class Rule:
    """A proof of `conclusion` that assumes `conditions`, in which `variables` may be replaced by anything."""

    def __init__(self, proof: Proof, variables: Iterable[Term], conditions: Sequence[Term], generic: bool) -> None:
        self.proof, self.conclusion, self.conditions = proof, proof.formula, conditions
        used = proof.formula.free.union(*(c.free for c in conditions))
        self.variables = ordered(v for v in variables if v in used)
        self.matcher = Matcher(frozenset(self.variables), generic)
        self.key = (self.conclusion, *conditions)

    @cached_property
    def triggers(self) -> list[Term]:
        """The patterns of the conclusion, largest first."""
        found = [t for t in named_terms(self.conclusion) if not t.free.isdisjoint(self.variables)]
        complete = [t for t in found if t.free.issuperset(self.variables)]
        binders = [t for t in complete if any(a.op == "lam" for a in t.args)]
        return sorted(
            binders or (complete if any(t.op == "app" for t in complete) else found),
            key=lambda t: -len(t.free.intersection(self.variables)),
        )

    @cached_property
    def hints(self) -> list[Term]:
        """Patterns that may bind what the triggers leave open."""
        inner = [t for c in self.conditions for t in named_terms(c)]
        whole = [self.conclusion, *self.conditions]
        if any(map(is_quantified, self.conditions)):  # A range such as `1 <= i` fits far too much to be worth a proof.
            whole = [formula for formula in whole if leaves(formula)]
        return [*self.triggers, *sorted(inner, key=lambda t: -t.order[0]), *whole]

    def completions(self, start: Match, pool: Sequence[Term], named: Mapping[str, Term]) -> Iterator[Match]:
        """Extensions of a match to all variables: by more matches in the pool, or else by names."""
        missing = [v for v in self.variables if v not in start.values]
        if not missing:
            yield start
            return
        for pattern in self.hints:
            if not pattern.free.isdisjoint(missing):
                found = [m for t in pool if may_match(pattern, t) and (m := self.matcher.match(pattern, t, start))]
                found = [m for m in found if len(m.values) > len(start.values)]
                if found:
                    for match in found[:MAX_INSTANCES]:
                        yield from self.completions(match, pool, named)
                    return
        namesake = named.get(missing[0].data.partition("#")[0])
        if namesake is not None and (longer := self.matcher.match(missing[0], namesake, start)):
            yield from self.completions(longer, pool, named)

    def at(self, match: Match) -> tuple[Proof, list[Term]]:
        """The instance's proof, and the conditions that it still assumes."""
        return instantiate(self.proof, match.values, match.sorts), [match.into(c) for c in self.conditions]


def may_match(pattern: Term, term: Term) -> bool:
    if pattern.op != term.op:
        return False
    if pattern.op == "app":
        head = spine(pattern)[0]
        return head.op != "var" or head is spine(term)[0] or "#?" in head.data
    return not isinstance(pattern.data, tuple) or pattern.data[0] is term.data[0]


def rules_of(fact: Proof, closed: bool = False, fixed: Match | None = None) -> list[Rule]:
    """One rule for each conclusion of a fact. A `closed` fact is a lemma: its variables are general, unless `fixed`."""
    if not closed:
        return list(_flattened(fact, [], [], False))
    values, sorts = fixed or ({}, {})
    free = [v for v in ordered(fact.formula.free) if v not in values]
    variables = [var(f"{v.data.partition('#')[0]}#?{k}", v.sort.substituted(sorts)) for k, v in enumerate(free)]
    fact = instantiate(fact, {**values, **dict(zip(free, variables))}, sorts)
    return list(_flattened(fact, variables, [], not sorts and bool(abstract_sorts([fact.formula]))))


def _flattened(fact: Proof, variables: list[Term], conditions: list[Term], generic: bool) -> Iterator[Rule]:
    formula = fact.formula
    if formula.op == "and":
        for part in parts(fact):
            yield from _flattened(part, variables, conditions, generic)
    elif formula.op == "forall":
        x = var(f"{formula.args[0].hint or 'x'}#?{len(variables)}", formula.args[0].data)
        yield from _flattened(specialise(fact, x), [*variables, x], conditions, generic)
    elif formula.op == "implies":
        needed = conjuncts(formula.args[0])
        yield from _flattened(
            chain(formula.args[1], *map(assume, needed), fact), variables, [*conditions, *needed], generic
        )
    elif formula.op == "eq" and formula.args[0].sort is BOOL and is_quantified(formula):
        for a, b in (formula.args, formula.args[::-1]):
            yield from _flattened(smt(implies(a, b), fact), variables, conditions, generic)
    elif formula not in conditions:
        yield Rule(fact, variables, conditions, generic)
        if formula.op == "call":
            try:
                equation = unfolding(formula)
            except SortError:
                return
            yield from _flattened(rewrite(equation.formula.args[1], fact, equation), variables, conditions, generic)
