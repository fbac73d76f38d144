"""Gathering what is known about the leaves of a goal: their simpler forms, their signs, and instances of rules."""

from collections.abc import Callable, Container, Iterable
from itertools import combinations, islice

from flint import fmpq

from lemmacheck.errors import SortError
from lemmacheck.kernel.evaluate import Evaluator, truth
from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import FAILURES, Split, attempt
from lemmacheck.search.general.abstraction import by_scalars, relevant
from lemmacheck.search.general.context import BARE, LIGHT, Context
from lemmacheck.search.general.matching import Match, spine
from lemmacheck.search.general.rules import (
    MAX_INSTANCES,
    Rule,
    is_quantified,
    leaves,
    may_match,
    named_terms,
    rules_of,
)
from lemmacheck.search.polynomials import simplified
from lemmacheck.search.solver import tidied
from lemmacheck.search.steps import (
    assume,
    chosen,
    converted,
    cut,
    discharge,
    evaluated,
    noted,
    parts,
    rewrite,
    rewritten,
    right,
    smt,
    unfolding,
)
from lemmacheck.syntax.build import conj, eq, negation
from lemmacheck.syntax.sorts import BOOL
from lemmacheck.syntax.terms import CONNECTIVES, Term, replace, subterms

Theory = Callable[[Context, Term], Proof | None]
VALUES: dict[str, list[Theory]] = {}
"""For each kind of leaf: an equation between it and something simpler."""
FACTS: dict[str, Callable[[Context, Term], Iterable[Proof | None]]] = {}
"""For each kind of leaf: what is known of one that has no simpler form."""
PAIRS: dict[str, Callable[[Context, Term, Term], Iterable[Proof | None]]] = {}
"""For each kind of leaf: how two of them are related."""
MAX_FACTS = 150


def value_of(context: Context, leaf: Term, curious: bool = True) -> Proof | None:
    """One step towards the simplest form of a leaf."""
    key = ("value", leaf)
    if known := context.recall(key):
        return known
    if not curious and leaf.op in VALUES:
        return attempt(_tidied_leaf, context, leaf)
    active: set[object] = context.effort.memory.setdefault("valuing", set())
    fuel, level = context.memory.get(key, (BARE - 1, 0))
    if key in active or (fuel >= min(context.fuel, LIGHT) and level >= context.effort.level):
        return None
    active.add(key)
    try:
        found = _value_of(context, leaf)
    except Split as request:
        context.effort.memory.setdefault("splits", []).append(request.condition)
        found = None
    except FAILURES:
        found = None
    finally:
        active.remove(key)
    if found is None:
        context.memory[key] = (context.fuel, context.effort.level)
    return found and context.remember(key, found)


def _value_of(context: Context, leaf: Term) -> Proof | None:
    if leaf.op == "call" and leaf.data[0].name in context.folded:
        return _tidied_leaf(context, leaf)
    if leaf.sort is BOOL and leaf.op != "app":
        return unfolding(leaf) if leaf.op == "call" else None
    if not leaf.free and isinstance(value := Evaluator(steps=3000).value(leaf), fmpq):
        return evaluated(eq(leaf, value))
    if same := _tidied_leaf(context, leaf):
        return same
    if leaf.op == "call":
        return unfolding(leaf)
    if leaf.op == "ite":
        for condition, branch in ((leaf.args[0], leaf.args[1]), (negation(leaf.args[0]), leaf.args[2])):
            if shown := context.check(condition):
                return smt(eq(leaf, branch), shown)
    return next(filter(None, (theory(context, leaf) for theory in VALUES.get(leaf.op, []))), None)


def _tidied_leaf(context: Context, leaf: Term) -> Proof | None:
    head, args = spine(leaf)
    inner = [a for a in (*args, *head.args) if a.op != "lam"]
    changes = [
        _chosen_branch(a) if a.op == "ite" and not a.args[0].free else attempt(tidied, a, context.check) for a in inner
    ]
    return converted(leaf, *filter(None, changes)) if any(changes) else None


def _chosen_branch(term: Term) -> Proof | None:
    value = truth(term.args[0], 1000, (128,))
    fact = evaluated(term.args[0] if value else negation(term.args[0]))
    return None if value is None else smt(eq(term, term.args[1 if value else 2]), fact)


class Survey:
    def __init__(self, context: Context, goal: Term) -> None:
        self.context, self.goal = context, goal
        logical = {leaf for f in (goal, *context.facts) if f.op in (*CONNECTIVES, "eq") for leaf in leaves(f)}
        self.facts = {
            f: p for f, p in context.facts.items() if not is_quantified(f) or f.op in CONNECTIVES or f in logical
        }
        self.equations: dict[Term, Proof] = {}
        self.rules = list(context.rules)
        self.leaves: dict[Term, None] = {}
        """The leaves that have no simpler form."""
        self.curious = context.fuel > BARE + 1
        """Whether new leaves are studied, or only brought to the forms that cost nothing."""
        self._terms: dict[Term, None] = {}
        self._fresh: list[Term] = []
        self._done: set[object] = set()
        self._tried: tuple[int, int, float] | None = None

    def add(self, *facts: Proof | None) -> None:
        for fact in (part for f in facts if f for part in parts(f)):
            formula = fact.formula
            if formula in self.facts or formula in self._done:
                continue
            self._done.add(formula)
            if formula.op == "exists":
                self.add(chosen(fact)[1])
            elif formula.op == "forall":
                self.rules += rules_of(fact)
            else:
                self.facts[formula] = fact
                self.visit(formula)

    def simplify(self, term: Term) -> list[Term]:
        """Finds the equations for the leaves of a term, and returns the leaves that remain."""
        remaining = []
        for leaf in leaves(term):
            if leaf not in self.equations and leaf not in self.leaves:
                equation = value_of(self.context.home(leaf), leaf, self.curious)
                if equation and leaf not in leaves(self.simplest(right(equation))) and len(self.equations) < MAX_FACTS:
                    self.equations[leaf] = equation
                    self._notice(right(equation))
                    remaining += self.simplify(right(equation))
                else:
                    remaining.append(leaf)
        return remaining

    def _notice(self, term: Term) -> None:
        for inner in named_terms(term):
            if inner not in self._terms:
                self._terms[inner] = None
                self._fresh.append(inner)

    def visit(self, term: Term) -> None:
        self._notice(term)
        for leaf in self.simplify(term):
            if leaf not in self.leaves:
                self.leaves[leaf] = None
                self.add(*self._facts_about(leaf) if self.curious or leaf.op == "factorial" else ())
                for arg in leaf.args:
                    if arg.op != "lam" and not arg.sort.is_function:
                        self.visit(arg)

    def _facts_about(self, leaf: Term) -> list[Proof | None]:
        context, key = self.context.home(leaf), ("facts", leaf)
        strength = context.fuel + context.effort.level * (leaf.op in ("prod", "binomial", "factorial"))
        if leaf.op in FACTS and context.memory.get((key, "fuel"), BARE) < strength:
            active: set[object] = context.effort.memory.setdefault("valuing", set())
            if key in active:
                return []
            active.add(key)
            try:
                context.memory[key] = gathered(FACTS[leaf.op](context, leaf))
                context.memory[key, "fuel"] = max(context.fuel + context.effort.level, 2 * (context.fuel > 0))
            finally:
                active.remove(key)
        return list(context.memory.get(key, []))

    def visit_facts(self) -> None:
        for fact in relevant(self.facts.values(), self.goal, lambda term: term.free):
            self.visit(fact.formula)
        for fact in self.context.of_kind("almost") if not self.goal.free else ():
            for term in subterms(fact.formula):
                if term.op == "expect" and not term.loose:
                    self.visit(term)

    def simplest(self, term: Term) -> Term:
        values = {leaf: right(e) for leaf, e in self.equations.items()}
        for _ in range(30):
            term, before = replace(term, values), term
            if term is before:
                break
        return term

    def pair_up(self, kinds: Container[str] = PAIRS) -> None:
        for _ in range(2 if self.context.fuel >= 0 else 0):
            for a, b in list(islice(combinations((t for t in self.leaves if t.op in kinds), 2), 100)):
                if a.op == b.op and (a, b) not in self._done:
                    self._done.add((a, b))
                    context = self.context.home(a, b)
                    if ("pair", a, b) not in context.memory:
                        context.memory["pair", a, b] = gathered(PAIRS[a.op](context, a, b))
                    self.add(*context.memory["pair", a, b])

    def congruences(self) -> None:
        """That equal arguments give equal values, where z3 may come to know that they are equal."""
        applications = [t for t in self.leaves if t.op in ("app", "call", "factorial", "binomial")]
        for a, b in islice(combinations(applications, 2), 400):
            (f, xs), (g, ys) = spine(a), spine(b)
            if (f is g and len(xs) == len(ys)) if xs else (a.op == b.op and a.data == b.data):
                pairs = [(x, y) for x, y in zip(xs or a.args, ys or b.args) if x is not y]
                if all(
                    x.op != "lam"
                    and not (x.sort.is_number and simplified(x - y).op == "num" and simplified(x - y).data != 0)
                    for x, y in pairs
                ):
                    condition = conj(eq(x, y) for x, y in pairs)
                    same = rewrite(eq(a, b), converted(a), *parts(assume(condition)))
                    self.facts.setdefault((fact := noted(discharge(condition, same), "congruence")).formula, fact)

    def same_functions(self) -> None:
        """Leaves that differ only in functions known to be equal."""
        equations = [f for f in self.context.of_kind("eq") if f.formula.args[0].op == "lam"]
        for term in [t for t in self._terms if equations and isinstance(t.data, tuple)]:
            if (same := converted(term, *equations)).formula.args[1] is not term:
                self.add(same)

    def instantiate(self) -> None:
        """One round: each rule at each term that has turned up since the last."""
        targets, self._fresh = self._fresh, []
        pool = [*self._terms, *(t for f in self.context.facts for t in (f, *named_terms(f))), self.goal]
        pool = list(dict.fromkeys(pool))
        named = {v.data: v for v in self.context.variables | self.goal.free}
        for rule in list(self.rules):
            terms = targets if rule.key in self._done else list(self._terms)
            self._done.add(rule.key)
            if is_quantified(rule.conclusion) and rule.conclusion.op not in ("exists", "or", "not"):
                continue
            self.context.effort.tick()
            starts = [m for p in rule.triggers for t in terms if may_match(p, t) and (m := rule.matcher.match(p, t))]
            if not rule.triggers or (rule.conclusion.op == "exists" and not starts):
                starts = [Match({}, {})]
            matches = (m for start in starts for m in rule.completions(start, pool, named))
            for match in list(islice(matches, 3 * MAX_INSTANCES)):
                key = (rule.key, *(match.values[v] for v in rule.variables))
                if key not in self._done and len(self.facts) < MAX_FACTS:
                    self._done.add(key)
                    self.add(instance(self.context, rule, match))

    def prove(self, depth: float) -> Proof | None:
        """The goal from the facts gathered so far, unless nothing has changed since the last try."""
        state = (len(self.facts), len(self.equations), depth)
        if state == self._tried:
            return None
        self._tried = state
        facts = self.simplified_facts()
        same = self.equation()
        proof = attempt(by_scalars, self.context.effort, facts, right(same), depth)
        return proof and rewrite(self.goal, proof, same)

    def simplified_facts(self) -> list[Proof]:
        return [f if f.note == ("congruence",) else self._rewritten(f) for f in self.facts.values()]

    def equation(self) -> Proof:
        """That the goal equals its simplest form."""
        return self._rewritten(converted(self.goal), both_sides=False)

    def _rewritten(self, fact: Proof, both_sides: bool = True) -> Proof:
        for _ in range(30):
            term = fact.formula if both_sides else right(fact)
            used = [self.equations[t] for t in named_terms(term) if t in self.equations]
            if not used:
                break
            fact = (
                rewritten(fact, *used)
                if both_sides
                else rewrite(eq(self.goal, right(converted(term, *used))), fact, *used)
            )
        return fact


def instance(context: Context, rule: Rule, match: Match) -> Proof | None:
    """The instance with its conditions proved; or as an implication, where only scalar conditions are in doubt."""
    try:
        proof, conditions = rule.at(match)
    except SortError:
        return None
    key = ("instance", proof.formula, *conditions)
    if known := context.recall(key):
        return known
    active: set[object] = context.effort.memory.setdefault("valuing", set())
    if rule.key in active:
        return None if any(map(is_quantified, conditions)) else discharge(conj(conditions), proof)
    active.add(rule.key)
    try:
        shown, doubtful = [], []
        for condition in sorted(conditions, key=is_quantified):
            fact = context.check(condition, 3000, LIGHT) if is_quantified(condition) else _at_once(context, condition)
            if fact:
                shown.append(fact)
            elif is_quantified(condition) or _at_once(context, negation(condition)):
                return None
            else:
                doubtful.append(condition)
    finally:
        active.remove(rule.key)
    proof = cut(proof, shown)
    return discharge(conj(doubtful), proof) if doubtful else context.remember(key, proof)


def _at_once(context: Context, condition: Term) -> Proof | None:
    return context.check(condition, fuel=min(context.fuel - 1, 0) if leaves(condition) else BARE)


def gathered(facts: Iterable[Proof | None]) -> list[Proof | None]:
    """What a generator of facts yields before it gets stuck."""
    found: list[Proof | None] = []
    try:
        for fact in facts:
            found.append(fact)
    except FAILURES:
        pass
    return found
