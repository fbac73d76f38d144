"""Candidate witnesses for a statement, cheapest first, each handed to the prover for certification."""

from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from lemmacheck.kernel.evaluate import truth
from lemmacheck.kernel.meaning import CONSTANT, Meaning, Witness
from lemmacheck.kernel.proof import Proof
from lemmacheck.search.effort import FAILURES, Effort, attempt
from lemmacheck.search.general.context import Context
from lemmacheck.search.general.rules import leaves
from lemmacheck.search.general.survey import Survey
from lemmacheck.search.refute.models import Model, size_variables, sizes
from lemmacheck.search.refute.points import Hunt
from lemmacheck.syntax.build import conj, conjuncts, negation
from lemmacheck.syntax.elaborate import AMBIENT
from lemmacheck.syntax.sorts import INT
from lemmacheck.syntax.terms import TRUE, Term, num, ordered, substitute, subterms

_SYMBOLIC = ("area", "lim", "derivative", "follows", "sup")
"""What a small instance cannot write out, and may have a closed form."""
_SCANS = {
    1: ([*range(130), 200, 500, 1000, 2000, 5000, 20_000], [100_000]),
    2: ([*range(6), 7, 10, 15, 20, 30, 50, 100, 200], [1, 3, 10, 30, 100, 300, 1000]),
    3: ([0, 1, 2, 3, 5, 10, 30], [1, 3, 10, 30, 100]),
}
"""For each number of integer variables, the values that a quick scan and a later one give to each."""


class Found(NamedTuple):
    verdict: str
    proof: Proof
    witness: Witness | None = None


class Refuter:
    def __init__(self, effort: Effort, meaning: Meaning) -> None:
        self.effort, self.meaning = effort, meaning
        self.whole = conj([meaning.premise, meaning.has_value, meaning.claim])
        self.variables = ordered(self.whole.free.union(meaning.statement.variables) - {CONSTANT})
        self.satisfiable = meaning.premise is TRUE
        """Whether some sample seems to satisfy the hypotheses."""
        self._symbolic = any(t.op in _SYMBOLIC for t in subterms(self.whole))
        self._hunts: dict[object, tuple[Model, Hunt] | None] = {}
        self._tried: set[Term] = set()

    def certified(self, witness: Witness, *verdicts: str, work: int = 4000) -> Found | None:
        for verdict in verdicts:
            try:
                goal = self.meaning.at(witness, verdict)
                if goal not in self._tried and truth(goal, 100_000, (128,)) is not False:
                    self._tried.add(goal)
                    with self.effort.within(work), self.effort.at_level(min(self.effort.level, 1)):
                        return Found(verdict, Context(self.effort).prove(goal), witness)
            except FAILURES:
                continue
        return None

    def _hunt(self, wanted: Term, fixed: dict[Term, Term], atoms: int) -> tuple[Model, Hunt] | None:
        key = (wanted, atoms, *fixed.values())
        if key not in self._hunts:
            try:
                model = Model(self.meaning.premise, self.variables, fixed, atoms)
                own = list(conjuncts(self.meaning.premise))
                premise, written = conj([*(_or_true(model, h) for h in own), *model.constraints]), model.written(wanted)
                self.effort.tick(1 + written.order[0] // 30)
                variables = ordered(premise.free | written.free)
                self._hunts[key] = model, Hunt(self.effort, premise, written, variables)
            except FAILURES:
                self._hunts[key] = None
        return self._hunts[key]

    def _witnesses(self, wanted: Term, level: int) -> Iterator[Witness]:
        premise = self.meaning.premise
        spaces = ((2,), (2, 3), (2, 3, 4))[level] if AMBIENT in self.variables else (1,)
        instances = list(product(sizes(conj([premise, wanted]), premise, level), spaces))
        for k, (fixed, atoms) in enumerate(instances):
            if pair := self._hunt(wanted, fixed, atoms):
                model, hunt = pair
                for depth in range(level + 1 if k < 3 * level + 1 else 1):
                    for point in islice(hunt.points(depth), 4):
                        if witness := attempt(model.witness, point):
                            yield witness
                    self.satisfiable |= hunt.satisfiable

    def _closed_forms(self, formula: Term) -> Term:
        """The formula with its limits, integrals and named expectations evaluated, as far as they can be."""
        context = Context(self.effort).assuming(self.meaning.premise)
        parts = [p for p in conjuncts(formula) if p.op not in ("tends", "has_area", "integrable", "slope")]
        survey = Survey(context, conj(parts))
        survey.simplify(survey.goal)
        return survey.simplest(survey.goal)

    def counterexample(self, level: int) -> Found | None:
        meaning = self.meaning
        undefined, false = negation(meaning.has_value), conj([meaning.has_value, negation(meaning.claim)])
        searches = [] if meaning.statement.is_rate else [("refuted", false)]
        if self._symbolic and level and searches:
            searches.append(("refuted", self._closed_forms(negation(meaning.claim))))
        if meaning.has_value is not TRUE:
            searches.append(("undefined", undefined))
        for verdict, wanted in dict.fromkeys(searches):
            for witness in islice(self._witnesses(wanted, level), 6 + 6 * level):
                if found := self.certified(witness, verdict):
                    return found
        if level and not meaning.statement.is_rate:
            return self._by_scanning(false, level) or (self._by_trying(level) if self._symbolic else None)
        return None

    def _by_scanning(self, false: Term, level: int) -> Found | None:
        """A statement about a few integers, evaluated directly at small values and then at ever larger ones."""
        variables, wanted = self.variables, conj([self.meaning.premise, false])
        if len(variables) not in _SCANS or any(v.sort is not INT for v in variables) or not size_variables(self.whole):
            return None
        for values in sorted(product(_SCANS[len(variables)][level > 1], repeat=len(variables)), key=max):
            self.effort.tick(1 + max(values) // 30)
            point = dict(zip(variables, map(num, values)))
            if truth(substitute(wanted, point), 110_000, (128,)):
                return self.certified(Witness(point), "refuted")
        return None

    def _by_trying(self, level: int) -> Found | None:
        """Where nothing can be sampled: the prover itself, at a few plain points that satisfy the hypotheses."""
        scalar = conj(h for h in conjuncts(self.meaning.premise) if not leaves(h))
        numbers = [v for v in self.variables if v.sort.is_number]
        hunt = Hunt(self.effort, scalar, TRUE, numbers)
        for point in islice(hunt.plain_points(), 6 * level**2):
            model = attempt(
                Model, self.meaning.premise, self.variables, {v: t for v, t in point.items() if v.sort is INT}, 2
            )
            witness = model and attempt(model.witness, point)
            if witness and (found := self.certified(witness, "undefined", "refuted", work=1500)):
                return found
        return None

    def example(self, level: int) -> Found | None:
        """A point that satisfies the hypotheses."""
        for witness in islice(self._witnesses(TRUE, level), 3):
            if found := self.certified(witness, "satisfiable"):
                return found
        return None


def _or_true(model: Model, hypothesis: Term) -> Term:
    written = attempt(model.written, hypothesis)
    return TRUE if written is None else written
