"""Checks of a verdict: a search for a world that contradicts it, or a look at its witness."""

from collections.abc import Mapping
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from tests.soundness.oracle.evaluate import Cell, Evaluation, World
from tests.soundness.oracle.numbers import ONE, ZERO, Undefined, Unsure, Value, is_exact, middle, mp
from tests.soundness.oracle.rates import TIMES, along, random_paths
from tests.soundness.oracle.sampling import Problem, Sampler
from tests.soundness.oracle.trees import Statement, Unreadable, is_rate, parse, written

STEPS = 2_500


class Opinion(NamedTuple):
    """`wrong`, `agreed`, or `unchecked` where nothing could be evaluated."""

    kind: str
    detail: str = ""


class _Incomplete(Exception):
    pass


def _described(world: World) -> str:
    def text(x: Value) -> str:
        return str(x) if is_exact(x) else mp.nstr(middle(x), 15)

    parts = [f"{name.removesuffix('[]')}{'' if k is None else [k]} = {text(x)}" for (name, k), x in world.cells.items()]
    return ", ".join(parts + [f"P = {[*map(text, world.masses)]}"] * bool(world.places))


def _absent(cell: Cell) -> Value:
    if not cell[0].endswith("[]"):
        raise _Incomplete(cell[0])
    return ZERO


def _world(problem: Problem, witness: Mapping[str, Any], time: Fraction | None = None) -> World:
    """The world that a witness describes. Entries that a sequence leaves out are 0."""

    def value(text: str) -> Value:
        if not isinstance(text, str):
            raise Unsure
        return Evaluation(World(_absent), problem.budget).value(parse(text), {} if time is None else {"t": time})

    world, places = World(_absent, laws=problem.laws), {}
    for name, given in witness.items():
        if isinstance(given, dict):
            world.cells |= {(name.removesuffix("[]") + "[]", int(k)): value(text) for k, text in given.items()}
        elif isinstance(given, list) and name == "P":
            world.masses = [*map(value, given)]
        elif isinstance(given, list):
            world.cells |= {(name, k): value(text) for k, text in enumerate(given)}
            places[name] = range(len(given))
        elif name in problem.random or name in problem.laws:
            raise Unsure
        else:
            world.cells[name, None] = value(given)
    world.places, check = places, Evaluation(world, problem.budget)
    if any(check.sign(p) < 0 for p in world.masses) or any(len(k) != len(world.masses) for k in places.values()):
        raise Undefined
    if all(map(is_exact, world.masses)) and sum(world.masses) != ONE:
        raise Undefined
    return world


def _at(problem: Problem, world: World) -> str:
    unsure = False
    for hypothesis in problem.given:
        if (seen := problem.judge(hypothesis, world)) in ("false", "undefined"):
            return "outside"
        unsure |= seen == "unsure"
    return "unsure" if unsure else problem.judge(problem.claim, world)


def check_witness(statement: Statement, verdict: str, witness: Mapping[str, Any]) -> Opinion:
    """The verdict `satisfiable` is that of an example, which needs only to meet the hypotheses."""
    problem = Problem(statement, 20 * STEPS)
    try:
        if verdict == "refuted" and is_rate(problem.claim):
            seen = along(problem, [_world(problem, witness, time) for time in TIMES])
        else:
            seen = _at(problem, _world(problem, witness))
    except Unsure, Unreadable:
        seen = "unsure"
    except Undefined:
        return Opinion("wrong", f"{witness} has a term without a value, or its masses are no law")
    except _Incomplete as name:
        return Opinion("wrong", f"{witness} gives no value to {name}")
    if seen == "unsure":
        return Opinion("unchecked")
    if seen == {"refuted": "false"}.get(verdict, verdict) or (verdict == "satisfiable" and seen != "outside"):
        return Opinion("agreed")
    return Opinion("wrong", f"at {witness} " + ("a hypothesis fails" if seen == "outside" else f"the claim is {seen}"))


def check_by_sampling(statement: Statement, verdict: str, steps: int = STEPS) -> Opinion:
    """For `proved`, looks for a failure. For `vacuous`, looks for any world that meets the hypotheses."""
    random, agreed = Random(str(statement)), verdict == "vacuous"
    problem = Problem(statement, steps // 3 if agreed else steps)
    rate = verdict == "proved" and is_rate(problem.claim)
    for world in Sampler(problem, random).worlds(15 if rate else 60):
        if verdict == "vacuous":
            return Opinion("wrong", f"the hypotheses hold at {_described(world)}")
        if (seen := problem.judge(problem.claim, world)) in ("false", "undefined"):
            return Opinion("wrong", f"the claim is {seen} at {_described(world)}")
        agreed |= seen == "true"
    for path in random_paths(problem, random, 120 if rate else 0):
        witness = {name: written(term) for name, term in path.items()}
        try:
            seen = along(problem, [_world(problem, witness, time) for time in TIMES])
        except Undefined, Unsure, _Incomplete:
            continue
        if seen in ("false", "undefined"):
            return Opinion("wrong", f"the claim is {seen} along {witness}")
    return Opinion("agreed" if agreed else "unchecked")
