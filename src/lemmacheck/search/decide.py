"""From a statement to a certified verdict: the refuter and the prover take turns, each trying harder every time."""

from collections.abc import Callable, Iterator

from lemmacheck.kernel.meaning import Meaning
from lemmacheck.kernel.proof import Proof
from lemmacheck.outline import Lemma, Place
from lemmacheck.search.effort import Effort, OutOfTime, Stuck
from lemmacheck.search.general import rates
from lemmacheck.search.general.context import Context
from lemmacheck.search.outlines import FailedStep, Follower, supplied
from lemmacheck.search.refute import paths
from lemmacheck.search.refute.witnesses import Found, Refuter
from lemmacheck.search.solver import by_ring, entails, is_polynomial
from lemmacheck.search.steps import assume, discharge, smt
from lemmacheck.syntax.build import conjuncts
from lemmacheck.syntax.scope import Scope
from lemmacheck.syntax.statement import Statement
from lemmacheck.syntax.terms import FALSE, TRUE, Term

PROOF_WORK = (7_000, 25_000, 120_000)
SOLVER_TICKS = 60
REFUTER_WORK = (2_500, 8_000, 20_000)


class Attempt:
    """One statement's search. Afterwards `found` is None, or what the kernel must still accept."""

    def __init__(
        self, effort: Effort, statement: Statement, scope: Scope, lemma: Lemma, known: Proof | None = None
    ) -> None:
        self.effort, self.scope, self.lemma, self.known = effort, scope, lemma, known
        self.meaning = Meaning(statement)
        self.refuter = Refuter(effort, self.meaning)
        self.found: Found | None = None
        self.example: Found | None = None
        self.remaining: Term | None = None
        """The goal at which the search for a proof stopped."""
        self.failed_at = Place()
        self.tried: list[str] = []

    def run(self) -> None:
        try:
            self.found = next(filter(None, self._turns()), None)
            if self.found and self.found.verdict == "proved" and self.meaning.premise is not TRUE:
                self._try_vacuous()
        except OutOfTime:
            self.tried.append("the time ran out")

    def _limited(self, level: int, work: int, search: Callable[[int], Found | None]) -> Found | None:
        try:
            with self.effort.at_level(level), self.effort.within(work):
                return search(level)
        except Stuck:
            return None

    def _turns(self) -> Iterator[Found | None]:
        lemma = self.lemma
        if lemma.example and lemma.expect in ("refuted", "undefined"):
            yield self._supplied(lemma.expect)
        elif lemma.proof:
            yield self._outlined()
        elif not lemma.using and not self.meaning.statement.is_rate and is_polynomial(self.meaning.proved):
            yield self._limited(0, PROOF_WORK[0], self._by_solver)
        for level in range(1 if lemma.proof else 3):
            self.tried[:] = [f"a search for a counterexample and for a proof, to level {level + 1} of 3"]
            if not self.known or level:
                yield self._limited(level, REFUTER_WORK[level], self._counterexample)
            if not lemma.proof:
                yield self._limited(level, PROOF_WORK[level], self._proof)
            if not self.refuter.satisfiable:
                yield self._limited(level, PROOF_WORK[level] // 4, self._contradiction)

    def _counterexample(self, level: int) -> Found | None:
        found = self.refuter.counterexample(level)
        return found or (
            paths.counterexample(self.refuter, level) if self.meaning.statement.is_rate and level else None
        )

    def _context(self) -> Context:
        context = Context(self.effort).assuming(self.meaning.premise).knowing(self.meaning.statement.variables)
        return context.having(self.known) if self.known else context

    def _concluded(self, tactic: Callable[[Context, Term], Proof]) -> Found:
        if self.meaning.statement.is_rate:
            return Found("proved", rates.prove(self.meaning, self._context(), tactic))
        return Found("proved", discharge(self.meaning.premise, tactic(self._context(), self.meaning.conclusion)))

    def _by_solver(self, level: int) -> Found:
        """Most true polynomial statements need one short question to z3, and no sampling."""
        premise, goal = self.meaning.premise, self.meaning.conclusion
        facts = [assume(part) for part in conjuncts(premise)]
        proof = (goal.op == "eq" and by_ring(goal)) or entails(self.effort, goal, facts, SOLVER_TICKS)
        return Found("proved", discharge(premise, proof))

    def _proof(self, level: int) -> Found | None:
        def tactic(context: Context, goal: Term) -> Proof:
            return Follower().with_lemmas(context, self.scope, self.lemma.using).prove(goal)

        try:
            return self._concluded(tactic)
        except Stuck as stuck:
            self.remaining = self.remaining if stuck.goal is None else stuck.goal
        except FailedStep as failure:
            self.failed_at, self.remaining = failure.place, failure.goal
        return None

    def _following(self, follower: Follower, tactic: Callable[[], Found]) -> Found | None:
        try:
            return tactic()
        except (FailedStep, Stuck, OutOfTime) as failure:
            place, goal = follower.current or (self.lemma.place, self.meaning.conclusion)
            self.failed_at, self.remaining = place, getattr(failure, "goal", goal)
            return None

    def _outlined(self) -> Found | None:
        follower, lemma = Follower(), self.lemma
        return self._following(
            follower,
            lambda: self._concluded(
                lambda c, goal: follower.follow(c, self.scope, goal, lemma.using, lemma.proof, lemma.place)
            ),
        )

    def _supplied(self, verdict: str) -> Found | None:
        """The author's witness. For a counterexample, the outline is about it, and may use the variables' names."""
        follower, lemma = Follower(), self.lemma
        witness, scope = supplied(self.meaning, self.scope, lemma)
        goal = self.meaning.at(witness, verdict)
        using, steps = ((), lemma.example_proof) if verdict == "satisfiable" else (lemma.using, lemma.proof)
        return self._following(
            follower,
            lambda: Found(
                verdict, follower.follow(Context(self.effort), scope, goal, using, steps, lemma.place), witness
            ),
        )

    def _contradiction(self, level: int) -> Found:
        absurd = Context(self.effort).supposing(self.meaning.premise, lambda context: context.prove(FALSE))
        return Found("vacuous", smt(self.meaning.vacuous, absurd))

    def _try_vacuous(self) -> None:
        if self.lemma.example and self.lemma.expect == "proved":
            self.example = self._supplied("satisfiable")
        for level in (0, 1):
            self.example = self.example or self._limited(level, REFUTER_WORK[level], self.refuter.example)
            if self.example:
                return
            if vacuous := self._limited(level, PROOF_WORK[level] // 4, self._contradiction):
                self.found = vacuous
                return
