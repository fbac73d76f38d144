"""A set of scalar hypotheses, with sample points and the proofs already found under them."""

from collections.abc import Callable, Iterable
from random import Random

from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import Effort, Split, Stuck, attempt
from lemmacheck.search.points import Points
from lemmacheck.search.polynomials import difference, transcendentals
from lemmacheck.search.sampler import Range, drawn, literals, sample
from lemmacheck.search.steps import assume, chain, cut, smt
from lemmacheck.syntax.build import conjuncts, eq, le, lt, ne
from lemmacheck.syntax.terms import ZERO, Term, make, ordered

SAMPLES = 56
SIDE_DEPTH = 2
"""The depth of search for a side condition, such as that the argument of a logarithm is positive."""


class Region:
    """Hypotheses are literals over variables. A proof "in" a region assumes some of them and nothing else."""

    def __init__(self, effort: Effort, hypotheses: tuple[Term, ...], patience: float) -> None:
        self.effort, self.hypotheses, self.patience = effort, hypotheses, patience
        self.members = frozenset(hypotheses)
        self.variables: frozenset[Term] = frozenset().union(*(h.free for h in hypotheses))
        self.memory: dict[object, object] = {}
        self._points: Points | None = None
        self._random = Random(sum(h.order[2] for h in hypotheses))

    @classmethod
    def of(cls, effort: Effort, hypotheses: Iterable[Term], patience: float = SIDE_DEPTH) -> Region:
        members = tuple(ordered(set(hypotheses)))
        key = ("region", members, patience)
        if key not in effort.memory:
            effort.memory[key] = cls(effort, members, patience)
        region: Region = effort.memory[key]
        return region

    def points(self, *terms: Term) -> Points:
        """Sample points, with a value for each variable of `terms`."""
        if self._points is None:
            self.effort.tick(4 + 6 * len(self.variables))
            self._points = sample(self.hypotheses, self.variables, SAMPLES, self._random)
        points = self._points
        for x in ordered({x for t in terms for x in t.free if x not in points.variables}):
            column = [drawn(x, Range(None, None, []), self._random) for _ in range(points.size)]
            self._points = points = points.with_values({x: column})
        return points

    def allows(self, formula: Term) -> bool:
        self.effort.tick(1 + formula.order[0] // 40)
        return self.points(formula).allows(formula)

    def signs(self, term: Term) -> set[int]:
        self.effort.tick(1 + term.order[0] // 40)
        return self.points(term).signs(term)

    @property
    def transcendental(self) -> list[Term]:
        return [h for h in self.hypotheses if transcendentals(h)]

    def recall(self, key: object) -> Proof | None:
        """A proof filed under `key`, in this region or any other, whose assumptions hold here."""
        if key in self.members:
            assert isinstance(key, Term)
            return assume(key)
        if isinstance(key, Term) and key.op == "le" and lt(*key.args) in self.members:
            return smt(key, assume(lt(*key.args)))
        return next((p for p in self.effort.memory.get(("proof", key), ()) if p.assumptions <= self.members), None)

    def remember(self, key: object, proof: Proof) -> Proof:
        self.effort.memory.setdefault(("proof", key), []).append(proof)
        return proof

    def prove(self, goal: Term, depth: float | None = None) -> Proof:
        from lemmacheck.search.scalar.prover import prove

        return prove(self, goal, self.patience if depth is None else depth)

    def under(
        self, facts: Iterable[Proof], tactic: Callable[[Region], Proof], keep: Iterable[Term] | None = None
    ) -> Proof:
        """Runs a tactic in the region of `facts` and of the hypotheses kept (by default, all)."""
        split = [part for fact in facts for part in literal_proofs(fact)]
        hypotheses = [*(self.hypotheses if keep is None else keep), *(p.formula for p in split)]
        known = set(hypotheses)
        for h in list(hypotheses):
            if h.op == "le" and (apart := [d for d in (ne(*h.args), ne(*h.args[::-1])) if d in known]):
                split.append(
                    smt(lt(*h.args), *(next((p for p in split if p.formula is u), assume(u)) for u in (h, apart[0])))
                )
                known = {*known, lt(*h.args)} - set(apart)
        known -= {le(*h.args) for h in known if h.op == "lt"}
        return cut(tactic(Region.of(self.effort, known, self.patience)), split)

    @property
    def interior(self) -> Region:
        """The region without its boundary, where derivatives can be compared; or itself, if that leaves nothing."""
        inner = Region.of(self.effort, (lt(*h.args) if h.op == "le" else h for h in self.hypotheses), self.patience)
        return inner if inner.points().size else self

    def decide(self, condition: Term, otherwise: Term) -> tuple[bool, Proof]:
        """Proves `condition` or else `otherwise`; or asks for a split."""
        for answer, formula in ((True, condition), (False, otherwise)):
            if self.allows(formula) and (proof := attempt(self.prove, formula)):
                return answer, proof
        raise Split(condition)

    def strict_sign(self, term: Term) -> tuple[int, Proof]:
        """Proves `term > 0` or `term < 0`; or asks for a split."""
        signs = self.signs(term)
        if {1, -1} <= signs:
            raise Split(lt(0, term))
        sign = -1 if -1 in signs else 1
        formula = lt(0, term) if sign > 0 else lt(term, 0)
        if 0 not in signs and (proof := attempt(self.prove, formula)):
            return sign, proof
        if not term.free:
            raise Stuck(formula)
        for factor in term.args if term.op == "mul" else ():
            if factor.op == "var":
                self.strict_sign(factor)
        raise Split(eq(term, 0))


def literal_proofs(fact: Proof) -> list[Proof]:
    own = conjuncts(fact.formula)
    return [chain(part, fact) if part in own else smt(part, fact) for part in literals(fact.formula)]


def gap(condition: Term) -> Term:
    """The term whose sign settles a comparison, or its negation."""
    return difference(condition.args[0] if condition.op == "not" else condition)


def signed(relation: Term, term: Term) -> Term:
    """That `term` has the sign which `relation` claims for its gap."""
    return ne(term, 0) if relation.op == "not" else make(relation.op, ZERO, term)


def from_gap(relation: Term, sign: Proof) -> Proof:
    """A comparison from the sign of its gap."""
    if sign.formula is relation:
        return sign
    a, b = (relation.args[0] if relation.op == "not" else relation).args
    return smt(relation, sign, opaque=[] if b is ZERO else [side for side in (a, b) if side.op != "num"])
