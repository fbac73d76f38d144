"""Tries to prove a step: under the stated hypotheses, then with conventions, rounding and other readings."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from lemmacheck.audit.context.facts import Fact, Kind, Step
from lemmacheck.audit.trees import Tree, chosen, function, is_numeral, names, node, number, relation, show
from lemmacheck.audit.verdicts.problems import Premise, Problem

Answer = dict[str, Any]
Ask = Callable[[str, tuple[str, ...], bool], Answer]
"""A claim, its hypotheses and whether a brief search will do, to the prover's answer."""


class Attempt(NamedTuple):
    problem: Problem
    claim: Tree
    premises: list[Premise]
    answer: Answer
    remark: str = ""

    @property
    def verdict(self) -> str:
        return str(self.answer["verdict"])


def rounded_side(claim: Tree) -> int | None:
    """The side that is a numeral and may be a rounded value of the other."""
    for k in (1, 0) if claim.text in ("=", "~=") else ():
        if is_numeral(claim.args[k]) and (claim.text == "~=" or re.search(r"[.e]|[0-9]{2}", show(claim.args[k]))):
            return k
    return None


def unit_of(numeral: Tree) -> Fraction:
    digits, _, exponent = show(numeral).partition("e")
    return Fraction(10) ** (int(exponent or 0) - len(digits.partition(".")[2]))


def nearest(claim: Tree, unit: Fraction) -> Tree:
    gap = function("abs", node("add", claim.args[0], node("neg", claim.args[1])))
    return relation(gap, "<=", node("div", number(unit.numerator), number(2 * unit.denominator)))


class Prover:
    def __init__(self, ask: Ask) -> None:
        self._ask = ask

    def ask(self, problem: Problem, claim: Tree, premises: Sequence[Premise], brief: bool = False) -> Attempt:
        answer = self._ask(show(claim), tuple(p.text for p in premises), brief)
        return Attempt(problem, claim, list(premises), answer)

    def where_defined(self, problem: Problem, claim: Tree, premises: Sequence[Premise]) -> Attempt:
        """Nobody writes that a divisor is not zero. That a series or an integral converges is not taken for granted."""
        first = attempt = self.ask(problem, claim, premises)
        for _ in range(6):
            needs = attempt.answer.get("needs", "") if attempt.verdict == "undefined" else ""
            if not needs or re.search(r"tends|has_area|integrable|slope|finitely|eventually|#", needs):
                break
            attempt = self.ask(problem, claim, [*attempt.premises, Premise(needs, why="for the step to have a value")])
        return first if attempt.verdict == "vacuous" else attempt

    def _plain(self, problem: Problem, claim: Tree, generous: bool) -> Attempt:
        conventions = problem.conventions(generous)
        if conventions and not generous and not problem.is_rate:
            attempt = self.ask(problem, claim, problem.premises, brief=True)
            if attempt.verdict in ("proved", "vacuous"):
                return attempt
        return self.where_defined(problem, claim, [*problem.premises, *conventions])

    def settle(self, problem: Problem, generous: bool = False) -> Attempt:
        """A numeral may be rounded, after `=` too."""
        claim, side = problem.claim, rounded_side(problem.claim)
        if claim.text == "~=" and side is None:
            reason = "it is an approximation with no decimal to set its tolerance"
            return Attempt(problem, claim, [], {"verdict": "unknown", "reason": reason})
        attempt = self._plain(problem, claim, generous)
        if side is None or (claim.text == "=" and attempt.verdict in ("proved", "vacuous")):
            return attempt
        if claim.text == "=":
            if problem.roots(claim) - problem.random:
                return attempt
            attempt = self._plain(problem, claim._replace(text="~="), generous)._replace(
                remark="`=` is read as rounding"
            )
        numeral = claim.args[side]
        if (
            attempt.verdict == "proved"
            and self.ask(problem, nearest(claim, unit_of(numeral)), attempt.premises).verdict == "refuted"
        ):
            value = self.ask(problem, claim._replace(text="="), attempt.premises).answer.get("sides", {})
            true = f"; the value is {value['left' if side else 'right']}" if value else ""
            return attempt._replace(
                remark=f"{show(numeral)} is within one unit of its last digit but is not the nearest{true}"
            )
        zeros = re.fullmatch(r"-?[0-9]*[1-9](0+)", show(numeral))
        if attempt.verdict == "refuted" and zeros and claim.text == "~=":
            coarse = self.ask(problem, nearest(claim, Fraction(10 ** len(zeros[1]))), attempt.premises)
            return (
                coarse._replace(remark="its final zeros are read as rounding")
                if coarse.verdict == "proved"
                else attempt
            )
        return attempt if attempt.verdict == "proved" else attempt._replace(remark="")

    def consistent(
        self, step: Step, facts: Sequence[Fact], choice: str = "", generous: bool = False
    ) -> tuple[Attempt, list[Fact]]:
        """Where hypotheses contradict each other, the text has moved on from the older ones."""
        facts = list(facts)
        first = attempt = self.settle(Problem(step, facts, choice), generous)
        for _ in range(4):
            used = [p.fact for p in attempt.premises if p.fact and p.fact.born < step.now]
            older = [fact for fact in used if fact.kind is not Kind.DEFINITION] or [f for f in used if f.is_value]
            if attempt.verdict != "vacuous" or not older:
                break
            older.sort(key=lambda fact: bool(fact.subject and names(fact.subject) & names(attempt.claim)))
            culprit = next((f for f in older if self._is_consistent_without(attempt, f)), None)
            facts = (
                [f for f in facts if f is not culprit]
                if culprit
                else [f for f in facts if f not in older[: len(older) // 2 + 1]]
            )
            attempt = self.settle(Problem(step, facts, choice), generous)
        return (first if attempt.verdict == "vacuous" else attempt), facts

    def _is_consistent_without(self, attempt: Attempt, fact: Fact) -> bool:
        rest = [premise for premise in attempt.premises if premise.fact is not fact]
        return self.ask(attempt.problem, relation(number(0), "<", number(1)), rest).verdict != "vacuous"

    def attempt(self, step: Step, facts: Sequence[Fact]) -> tuple[Attempt, list[Fact]]:
        """The best outcome over the readings, or else that of the usual one, and the facts that were kept."""
        assert step.tree
        if (
            all(names(side) for side in chosen(step.tree).args)
            and (problem := Problem(step, facts)).values
            and problem.claim.text != "~="
        ):
            wider = Problem(step, [f for f in facts if f not in problem.values])
            general = self.ask(wider, wider.claim, [*wider.premises, *wider.conventions()], brief=True)
            if general.verdict == "proved":
                return general, list(facts)
        attempt, kept = self.consistent(step, facts)
        if attempt.verdict != "proved":
            attempt = next((other for other in self._others(attempt, kept) if other.verdict == "proved"), attempt)
        return attempt, kept

    def _others(self, usual: Attempt, facts: Sequence[Fact]) -> Iterator[Attempt]:
        problem = usual.problem
        if problem.random:
            yield self.settle(Problem(problem.step, facts, averages=False))
        for choice in sorted(problem.choices) if usual.verdict != "unknown" else ():
            if not choice.startswith("base"):
                yield self.settle(Problem(problem.step, facts, choice))
