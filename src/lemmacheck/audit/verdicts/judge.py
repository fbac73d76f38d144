"""Gives each step of a document its verdict. `proved` and `refuted` are the kernel's; the rest is holding back."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from dataclasses import replace
from functools import cache, lru_cache

from lemmacheck.audit.context.facts import Fact, Kind, Step
from lemmacheck.audit.findings import Json, finding
from lemmacheck.audit.formulas.parser import Unread
from lemmacheck.audit.trees import AVERAGES, chosen, names, relation, show
from lemmacheck.audit.verdicts.attempts import Answer, Attempt, Prover
from lemmacheck.audit.verdicts.evidence import Evidence
from lemmacheck.audit.verdicts.problems import Problem
from lemmacheck.errors import InputError
from lemmacheck.outline import Lemma
from lemmacheck.run import workers
from lemmacheck.run.result import search_time

BRIEF = 0.2
"""The share of the time limit for a search whose failure costs no verdict."""
_FAMILIES = (
    ("=",),
    ("<=", "="),
    (">=", "="),
    ("<", "<=", "="),
    (">", ">=", "="),
    ("~~", "="),
    ("<~", "~~", "<=", "<", "="),
)
_FAILED = ("refuted", "undefined")


def _informs(fact: Fact) -> bool:
    """Whether an earlier step tells something about a quantity that cannot be worked out, and so may be built on."""
    left, right = (
        {p for p in side.walk() if p.op in ("member", "opaque", *AVERAGES)} for side in chosen(fact.tree).args
    )
    return left != right or any(side.op == "symbol" for side in fact.tree.args)


def _composed(signs: Sequence[str]) -> str | None:
    if signs[-1] == "~=" and set(signs[:-1]) == {"="}:
        return "~="
    return next((family[0] for family in _FAMILIES if set(signs) <= set(family)), None)


class Judge:
    def __init__(self, executor: Executor, timeout: float) -> None:
        self.executor, self.timeout = executor, timeout
        self.prover = Prover(lru_cache(2_000)(self._ask))
        self.first: dict[Step, Future[tuple[Attempt, list[Fact]] | Unread]] = {}
        self.final: dict[Step, Future[Json]] = {}

    def _ask(self, claim: str, given: tuple[str, ...], brief: bool) -> Answer:
        args = (
            Lemma("step", claim, given),
            search_time(self.timeout) * (BRIEF if brief else 1),
            dict[str, str](),
            {"no links"},
        )
        try:
            return dict(workers.run("lemmacheck.run.tasks:settle", *args, seconds=self.timeout))
        except workers.Interrupted as error:
            return {"verdict": "unknown", "reason": str(error)}
        except InputError as error:
            return {"verdict": "unread", "reason": "it cannot be stated: " + str(error).partition("\n")[0]}

    def _repairs(self, failed: Attempt) -> list[Answer]:
        lemma = Lemma("step", show(failed.claim), tuple(premise.text for premise in failed.premises))
        try:
            repairs = workers.run(
                "lemmacheck.run.repairs:repair", lemma, search_time(self.timeout), seconds=self.timeout
            )
        except workers.Interrupted, InputError:
            return []
        return [{**r, "given": [text for text in r["given"] if text not in lemma.given]} for r in repairs]

    def judged(self, steps: Sequence[Step], progress: Callable[[], None]) -> Iterator[Json]:
        """Tasks start in order and wait only for earlier ones, so they cannot deadlock."""
        chains = list({id(step.chain): step.chain for step in steps}.values())
        for k in range(len(chains) + 8):
            for step in chains[k] if k < len(chains) else ():
                self.first[step] = self.executor.submit(self._first, step)
            for step in chains[k - 8] if k >= 8 else ():
                self.final[step] = self.executor.submit(self._final, step)
                self.final[step].add_done_callback(lambda _: progress())
        return (self.final[step].result() for step in steps)

    def _first(self, step: Step) -> tuple[Attempt, list[Fact]] | Unread:
        try:
            if not step.tree:
                raise Unread(step.reason)
            return self.prover.attempt(step, [f for f in step.facts if not f.doubtful and f.kind is not Kind.EARLIER])
        except Unread as error:
            return error.with_traceback(None)

    def _verdict(self, step: Step) -> str:
        outcome = self.first[step].result()
        return "unread" if isinstance(outcome, Unread) else outcome[0].verdict

    def _final(self, step: Step) -> Json:
        outcome = self.first[step].result()
        if isinstance(outcome, Unread):
            return finding(step, "unread", reason=str(outcome))
        attempt, facts = outcome
        if attempt.verdict in ("proved", "vacuous", "unread"):
            return finding(step, attempt.verdict, attempt, reason=attempt.answer.get("reason"))
        try:
            return self._unproved(step, attempt, facts)
        except Unread as error:
            return finding(step, "unknown", attempt, reason=str(error))

    def _earlier(self, step: Step) -> list[Fact]:
        """The earlier steps that say more than their own hypotheses do, and that were not found wrong."""
        facts = [f for f in step.facts if f.step and f.step in self.final and f.step.tree != step.tree]
        facts = [f for f in facts if f.step and self._verdict(f.step) in (*_FAILED, "unknown")]
        return [f for f in facts if f.step and self.final[f.step].result()["verdict"] == "unknown"]

    def _unproved(self, step: Step, attempt: Attempt, facts: list[Fact]) -> Json:
        earlier = self._earlier(step)
        told = [fact for fact in earlier if _informs(fact)]
        for averages in (
            (False, True)[: 1 + bool(attempt.problem.random and attempt.verdict != "unknown")] if told else ()
        ):
            problem = Problem(step, [*facts, *told], averages=averages)
            if (
                any(p.fact in told for p in problem.premises)
                and (built := self.prover.settle(problem)).verdict == "proved"
            ):
                return finding(step, "proved", built)
        if attempt.verdict == "unknown":
            return finding(
                step,
                "unknown",
                attempt,
                reason="neither a proof nor a counterexample was found"
                if "remaining" in attempt.answer
                else attempt.answer["reason"],
            )
        contingent = [f for f in earlier if f.step and self._verdict(f.step) in _FAILED]
        return self._failed(step, attempt, facts, [*(f for f in step.facts if f.doubtful), *contingent])

    def _failed(self, step: Step, attempt: Attempt, facts: list[Fact], doubts: list[Fact]) -> Json:
        """A counterexample counts only if it also meets every convention and everything that may still be in force."""
        everything = sorted([*facts, *doubts], key=lambda fact: fact.born)
        failed, everything = self.prover.consistent(step, everything, generous=True)
        if failed.verdict == "proved":
            return finding(step, "unknown", attempt, **self._holds_if(attempt, failed))
        if failed.verdict == "undefined" and all(map(failed.problem.is_settled, failed.problem.roots(failed.claim))):
            return finding(step, "undefined", failed)
        if failed.verdict != "refuted":
            return finding(step, "unknown", attempt, reason="it may rest on a convention or on an earlier formula")
        repairs = cache(lambda: self._repairs(failed))

        def edit() -> Answer | None:
            return next((r for r in repairs() if not r["given"] and _is_edit(r, failed)), None)

        k = step.chain.index(step)
        neighbour = any(self._verdict(other) == "proved" for other in step.chain[max(0, k - 2) : k + 3])
        bypasses = (
            self._ends(step.chain[j : j + 2], facts)
            for j in (k - 1, k)
            if j >= 0 and step.tree and step.tree.text == "="
        )
        neighbour = neighbour or any(ends and ends.verdict == "proved" for ends in bypasses)
        evidence = Evidence(self.prover, failed, neighbour, edit)
        objection = evidence.objection() or self._other_reading(failed, everything)
        if objection:
            worthwhile = evidence.left and evidence.right and not evidence.loose & (evidence.left ^ evidence.right)
            needs = [r["given"] for r in (repairs() if worthwhile else ()) if r["given"]]
            return finding(
                step, "unknown", attempt, reason=objection, holds_if=needs and needs[0], repair=worthwhile and edit()
            )
        repair = edit() or next(iter(repairs()), None)
        return finding(step, "refuted", failed, repair=repair, conclusion=self._conclusion(step, facts))

    def _holds_if(self, attempt: Attempt, proved: Attempt) -> Json:
        known = {premise.text for premise in attempt.premises}
        extra = [premise for premise in proved.premises if premise.text not in known]
        for premise in extra[:8]:
            rest = [other for other in proved.premises if other is not premise]
            if len(extra) > 1 and (fewer := self.prover.ask(proved.problem, proved.claim, rest)).verdict == "proved":
                proved, extra = fewer, [other for other in extra if other is not premise]
        lines = sorted({p.fact.place.line for p in extra if p.fact and p.fact.place})
        source = f"; see line {', '.join(map(str, lines))}" if lines else ""
        return {"reason": f"it needs more than the hypotheses in force{source}", "holds_if": [p.text for p in extra]}

    def _other_reading(self, failed: Attempt, facts: list[Fact]) -> str:
        for choice in sorted(failed.problem.choices):
            other = self.prover.settle(Problem(failed.problem.step, facts, choice), generous=True)
            if other.verdict not in (*_FAILED, "vacuous"):
                state = "holds" if other.verdict == "proved" else "may hold"
                return f"it {state} if it is read as `{show(other.claim)}`"
        return ""

    def _conclusion(self, step: Step, facts: list[Fact]) -> Json | None:
        """What the chain says of its two ends, as far as it can be read on each side of this step."""
        chain, first = step.chain, step.chain.index(step)
        last = first
        while first and self._is_self_contained(chain[first - 1]):
            first -= 1
        while chain[last + 1 :] and self._is_self_contained(chain[last + 1]):
            last += 1
        if not (attempt := self._ends(chain[first : last + 1], facts)):
            return None
        verdict = attempt.verdict if attempt.verdict in ("proved", "refuted") else "unknown"
        return {
            "text": show(attempt.claim),
            "verdict": verdict,
            "lines": [chain[first].sign.line, chain[last].sign.line],
        }

    def _ends(self, links: Sequence[Step], facts: list[Fact]) -> Attempt | None:
        trees = [link.tree for link in links if link.tree]
        if len(trees) < max(2, len(links)) or not (sign := _composed([tree.text for tree in trees])):
            return None
        return self.prover.attempt(replace(links[-1], tree=relation(trees[0].args[0], sign, trees[-1].args[1])), facts)[
            0
        ]

    def _is_self_contained(self, step: Step) -> bool:
        outcome = self.first[step].result()
        if isinstance(outcome, Unread):
            return False
        problem = outcome[0].problem
        left, right = map(problem.roots, problem.claim.args)
        return outcome[0].verdict == "proved" or all(map(problem.is_settled, left ^ right))


def _is_edit(repair: Answer, failed: Attempt) -> bool:
    """An equation that has become an inequality, or a claim that has lost its variables, has not been mended."""
    if failed.claim.text == "=" and " = " not in repair["claim"]:
        return False
    return all(name in repair["claim"] for name in names(failed.claim))
