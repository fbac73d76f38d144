"""The nearest statements that can be proved, when a claim fails."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from flint import arb

from lemmacheck.errors import InputError
from lemmacheck.kernel.definedness import plain
from lemmacheck.kernel.evaluate import truth
from lemmacheck.kernel.meaning import Meaning, Witness
from lemmacheck.search.effort import Effort, attempt
from lemmacheck.search.numerals import value_of
from lemmacheck.search.points import midpoint, nearest_integer
from lemmacheck.search.polynomials import difference, simplified
from lemmacheck.search.repair import edits
from lemmacheck.search.repair.best import edges, exact_values
from lemmacheck.search.repair.edits import Edit, Gap
from lemmacheck.search.repair.frontier import Edge, Frontier
from lemmacheck.search.repair.trials import FAILING, decided, supposing
from lemmacheck.search.roots import roots
from lemmacheck.search.sampler import literals
from lemmacheck.search.scalar.region import Region
from lemmacheck.search.solver import rational_near
from lemmacheck.syntax.build import conjuncts, le, lt
from lemmacheck.syntax.printer import decimal, show
from lemmacheck.syntax.sorts import INT, REAL
from lemmacheck.syntax.statement import Statement, read_statement
from lemmacheck.syntax.terms import ZERO, Term, fresh, make, num, subterms

WORK = 9_000
"""For one candidate."""
DIGITS = 12
MOST = 6


class Repair(NamedTuple):
    claim: str
    given: tuple[str, ...]
    change: str


class Mender:
    """Each candidate is written out and read back, so what is proved is the text that is offered."""

    def __init__(self, effort: Effort, claim: str, given: tuple[str, ...]) -> None:
        self.effort, self.claim, self.given = effort, claim, given
        self.statement = read_statement(claim, given)
        self.scalar = all(x.sort.is_number for x in self.statement.variables) and not self.statement.is_rate
        self.constant = fresh("C", REAL, self.statement.variables)
        self._witnesses: list[Witness] = []
        self._assumed: list[Term] = []
        self._gists: set[tuple[Term, ...]] = set()
        self._seen = {self.statement}

    def repairs(self) -> Iterator[Repair]:
        claim = self.statement.claim
        found = decided(self.effort, self.statement, 4 * WORK)
        self._witnesses += [found.witness] if found and found.witness else []
        kinds = [
            (self._edited(edits.with_signs(claim, weaker=True)), 1),
            (self._assuming(edits.conditions_for(self.statement)), int(bool(found and found.verdict == "undefined"))),
            (self._edited(self._rounded()), 1),
            (self._edited(edits.with_exponents(claim)), 1),
            (self._with_constants(written=True), 1),
            (self._with_constants(written=False), 1),
            (self._edited(edits.with_slips_undone(claim)), 1),
            (self._edited(edits.with_signs(claim, weaker=False)), 1),
            (self._with_hypotheses(), 2),
        ]
        yield from islice((repair for found, most in kinds for repair in islice(found, most)), MOST)

    def _plausible(self, statement: Statement) -> bool:
        """Whether a statement is new, and survives the counterexamples to the others."""
        if statement in self._seen:
            return False
        self.effort.tick(2)
        meaning = Meaning(statement)
        for witness in self._witnesses[::-1] if not statement.is_rate else ():
            for verdict in FAILING:
                if (fails := attempt(meaning.at, witness, verdict)) is not None and truth(fails, 5000, (128,)):
                    return False
        return True

    def _proved(self, claim: str, added: Iterable[Term], change: str) -> Repair | None:
        given = (*self.given, *map(show, added))
        try:
            statement = read_statement(claim, given)
        except InputError:
            return None
        if not self._plausible(statement):
            return None
        self._seen.add(statement)
        found = decided(self.effort, statement, WORK)
        self._witnesses += [found.witness] if found and found.witness else []
        return Repair(claim, given, change) if found and found.verdict == "proved" else None

    def _edited(self, candidates: Iterator[Edit]) -> Iterator[Repair]:
        for claim, change in islice(candidates, 300):
            if self._plausible(self.statement._replace(claim=claim)) and not _collapses(claim):
                gist = tuple(map(_gist, conjuncts(plain(claim))))
                if gist not in self._gists and (repair := self._proved(show(claim), (), change)):
                    self._gists.add(gist)
                    yield repair

    def _rounded(self) -> Iterator[Edit]:
        """A printed decimal, corrected in the same number of places."""
        for site in edits.sites(self.statement.claim):
            if site.term.op == "about" and (value := value_of(site.term.args[0])).is_finite():
                term, old, unit = site.term.args
                new = num((midpoint(value) / unit.data).round() * unit.data)
                places = len(str(unit.data.q)) - len(str(unit.data.p))
                change = f"{decimal(new.data, places)} in place of {show(site.term).rpartition(' ')[2]}"
                if new is not old and new is not ZERO:
                    yield Edit(site.filled(site.term.data[0](term, new, unit)), change)

    def _with_constants(self, written: bool) -> Iterator[Repair]:
        for gap in islice((gap for gap in edits.gaps(self.statement.claim) if gap.written == written), 6):
            yield from islice(self._edited(gap.holding(value) for value in self._values(gap)), 1)

    def _values(self, gap: Gap) -> Iterator[Term]:
        """Constants that may do: the best one, or a decimal just beyond it; failing that, the usual slips."""
        meaning = Meaning(self.statement._replace(claim=gap.holding(self.constant).claim))
        if not self.scalar:
            usual = [gap.value * 2, gap.value / 2, gap.value + 1, gap.value - 1, gap.value * 4, gap.value / 4]
            yield from (num(q) for q in usual if q != 0)
        elif meaning.claim.op == "eq":
            for witness in self._witnesses[:2]:
                solved = roots(witness.into(difference(meaning.claim)), self.constant)
                yield from (value for value in map(simplified, solved) if value is not ZERO and value.order[0] < 8)
        else:
            frontier = Frontier(self.effort, meaning, self.constant)
            for edge in edges(frontier, DIGITS, [gap.value]):
                if edge.bounded and (gap.value == 0 or 1e-4 < abs(edge.value / gap.value) < 1e4):
                    yield from _at_edge(frontier, edge)

    def _with_hypotheses(self) -> Iterator[Repair]:
        """The widest range of the only variable; the usual conditions; and if none will do, any variable's range."""
        variables = self.statement.variables if self.scalar else []
        widest = self._assuming(self._ranges(x, side) for x in variables[:3] for side in (1, -1))
        yield from widest if len(variables) == 1 else ()
        yield from self._assuming(edits.conditions_for(self.statement))
        yield from widest if not self._assumed else ()

    def _ranges(self, x: Term, side: int) -> list[Term]:
        """Bounds on `x`, from below if `side` is 1, that leave out the failures."""
        frontier = Frontier(
            self.effort, Meaning(supposing(self.statement, le(*(self.constant, x)[::side]))), self.constant
        )
        points = frontier.failing(arb(-side * 10**12))
        if not points.size or not (edge := frontier.edge(points, side, DIGITS)).bounded:
            return []
        if x.sort is INT:
            return [le(*(num(nearest_integer(midpoint(edge.value)) + side), x)[::side])]
        return [make(op, x, v) for v in _at_edge(frontier, edge) for op in (("ge", "gt") if side > 0 else ("le", "lt"))]

    def _assuming(self, groups: Iterable[list[Term]]) -> Iterator[Repair]:
        for group in groups:
            for condition in group:
                if (
                    self._plausible(supposing(self.statement, condition))
                    and self._roomy(condition)
                    and (repair := self._proved(self.claim, [condition], f"assume {condition}"))
                ):
                    self._assumed.append(condition)
                    yield repair
                    break

    def _roomy(self, condition: Term) -> bool:
        """A hypothesis is worth offering if it leaves each variable room to vary, and allows a case that is new."""
        premise = Meaning(self.statement).premise
        numeric = [h for h in literals(premise) if all(x.sort.is_number for x in h.free)]
        strict = [lt(*h.args) if h.op == "le" else h for h in literals(plain(condition))]
        points = Region.of(self.effort, [*numeric, *strict]).points(*self._assumed)
        varied = all(len(set(map(str, points.values(x)))) > 1 for x in condition.free)
        return varied and not any(points.allows(plain(earlier)) for earlier in self._assumed)


def _collapses(claim: Term) -> bool:
    """Whether a claim compares a term with itself, or subtracts one from itself."""
    sums = (t for t in subterms(claim) if t.op == "add" and t.free and not t.loose)
    same = any(link.op != "eq" and len(link.args) == 2 and len(set(link.args)) == 1 for link in conjuncts(claim))
    return same or any(simplified(t) is ZERO for t in sums)


def _gist(link: Term) -> Term:
    """A comparison in a form that does not depend on how its sides are written."""
    if link.op not in ("lt", "le", "eq") or not link.args[0].sort.is_number:
        return link
    return make(link.op, ZERO, simplified(difference(link)))


def _at_edge(frontier: Frontier, edge: Edge) -> list[Term]:
    exact = [value for value in exact_values(frontier, edge, DIGITS) if value.order[0] <= 3]
    if ZERO in exact:
        return exact
    near = rational_near(edge.value, 3)
    beyond = near if (near - edge.value) * edge.direction > 0 else rational_near(edge.value, 3, edge.direction)
    return [*exact[:1], num(beyond)]
