"""Lemmas and their proof outlines, as plain data. Declaring one runs nothing."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from lemmacheck.errors import InputError

VERDICTS = ("proved", "refuted", "undefined", "vacuous", "unknown")


class Place(NamedTuple):
    file: str = ""
    line: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Step(NamedTuple):
    """One line of an outline. `kind` is the name of the function below that made it."""

    kind: str
    text: str
    place: Place
    given: tuple[str, ...] = ()
    using: tuple[Step, ...] = ()
    proof: tuple[Step, ...] = ()
    lemma: Lemma | None = None
    values: tuple[tuple[str, str], ...] = ()


class Lemma(NamedTuple):
    id: str
    claim: str
    given: tuple[str, ...] = ()
    using: tuple[Step, ...] = ()
    proof: tuple[Step, ...] = ()
    expect: str = "proved"
    open: bool = False
    example: tuple[tuple[str, str], ...] = ()
    """Values that satisfy the hypotheses; for a claim expected to fail, the counterexample."""
    title: str = ""
    place: Place = Place()
    example_proof: tuple[Step, ...] = ()

    def __repr__(self) -> str:
        return f"<lemma {self.id}>"

    @property
    def uses(self) -> list[Lemma]:
        """The declared lemmas that the outline calls on directly."""

        def within(steps: Iterable[Step]) -> Iterator[Lemma]:
            for step in steps:
                yield from [step.lemma] if step.lemma else within((*step.using, *step.proof))

        return list({used.id: used for used in within((*self.using, *self.proof, *self.example_proof))}.values())


Texts = str | Iterable[str | Iterable[str]]
Uses = Iterable[Lemma | Step | str]
OWN = "@"
"""In a proof, this mark tells the id of a declared lemma from a name in the library."""
DECLARED = "__lemmas__"
"""The name under which a module keeps the lemmas declared while its top level ran."""


def caller(depth: int = 2) -> Place:
    frame = sys._getframe(depth)
    return Place(frame.f_code.co_filename, frame.f_lineno)


def texts(given: Texts) -> tuple[str, ...]:
    """Hypotheses as a flat tuple. A list inside the list is a shared setting."""
    if isinstance(given, str):
        return tuple(part.strip() for part in given.split(";") if part.strip())
    if not isinstance(given, Iterable):
        raise InputError(f"a hypothesis is a string, not {given!r}")
    return tuple(text for part in given for text in texts(part))


def uses(using: Uses, place: Place) -> tuple[Step, ...]:
    items = [using] if isinstance(using, str | Lemma | Step) else using
    return tuple(item if isinstance(item, Step) else use(item)._replace(place=place) for item in items)


def _steps(proof: Step | Iterable[Step]) -> tuple[Step, ...]:
    if isinstance(proof, Step):
        return (proof,)
    if isinstance(proof, str | Lemma) or not isinstance(proof, Iterable):
        raise InputError(f"a proof is a list of steps such as `have(...)`, not {proof!r}")
    return tuple(step for part in proof for step in _steps(part))


def lemma(
    id: str,
    claim: str,
    *,
    given: Texts = (),
    using: Uses = (),
    proof: Iterable[Step] = (),
    expect: str = "proved",
    open: bool = False,
    example: Mapping[str, object] | None = None,
    example_proof: Iterable[Step] = (),
    title: str = "",
) -> Lemma:
    """Declares a claim.

    `example` gives values that satisfy its hypotheses or, if it should fail, that refute it. `example_proof` outlines
    why they satisfy the hypotheses of a claim that holds.
    """
    if not isinstance(id, str) or not id.strip() or not isinstance(claim, str):
        raise InputError("a lemma needs an id and a claim, both strings")
    if expect not in VERDICTS[:-1]:
        raise InputError(f"{id}: `expect` is one of {', '.join(VERDICTS[:-1])}, not {expect!r}")
    place, values = caller(), tuple((name, str(value)) for name, value in (example or {}).items())
    made = Lemma(
        id,
        claim,
        texts(given),
        uses(using, place),
        _steps(proof),
        expect,
        open,
        values,
        title,
        place,
        _steps(example_proof),
    )
    frame = sys._getframe(1)
    while frame.f_code.co_name != "<module>" and frame.f_back:
        frame = frame.f_back
    frame.f_globals.setdefault(DECLARED, []).append(made)
    return made


def use(lemma: Lemma | str, /, **values: object) -> Step:
    """Calls on a declared lemma or one of the library, with terms for some of its variables."""
    pairs = tuple((name, str(value)) for name, value in values.items())
    if isinstance(lemma, Lemma):
        return Step("use", lemma.id, caller(), lemma=lemma, values=pairs)
    if not isinstance(lemma, str):
        raise InputError(f"`using` takes lemmas and names of library lemmas, not {lemma!r}")
    return Step("use", lemma, caller(), values=pairs)


def have(claim: str, *, given: Texts = (), using: Uses = (), proof: Iterable[Step] = ()) -> Step:
    """Proves `claim`, for all values of any new variables that satisfy `given`, and keeps it for the steps after."""
    return Step("have", claim, caller(), texts(given), uses(using, caller()), _steps(proof))


def obtain(variables: str, claim: str, *, using: Uses = (), proof: Iterable[Step] = ()) -> Step:
    """Proves that `variables`, such as `"c"` or `"n in Nat"`, can be chosen to satisfy `claim`, and chooses them."""
    declared = tuple(text if " in " in text or "∈" in text else f"{text} in Real" for text in texts(variables))
    return Step("obtain", claim, caller(), declared, uses(using, caller()), _steps(proof))


def let(*definitions: str) -> Step:
    """Abbreviations, each written `name := term`, for the steps after."""
    return Step("let", "", caller(), definitions)


def take(term: str) -> Step:
    """Proves an existential goal with this value."""
    return Step("take", term, caller())


def cases(*conditions: str) -> Step:
    """Proves the goal, with the steps after, where each condition holds and where it does not."""
    return Step("cases", "", caller(), conditions)


def induction(variable: str, *, start: object = 0) -> Step:
    """Proves the goal by induction; the steps after serve the step from `variable` to `variable + 1`."""
    return Step("induction", variable, caller(), (str(start),))


def unfold(*names: str) -> Step:
    """Replaces these defined notions by their definitions, in the goal and in the facts."""
    return Step("unfold", "", caller(), names)


def keep(*names: str) -> Step:
    """Leaves these definitions folded in the steps after, so that the search goes by what is known of them."""
    return Step("keep", "", caller(), names)


def pointwise() -> Step:
    """Proves an almost sure goal at one outcome; in the steps after, random variables stand for their values."""
    return Step("pointwise", "", caller())


def for_large(variable: str) -> Step:
    """Proves a goal `eventually(...)` at one large value of `variable`, where all that holds eventually holds."""
    return Step("for_large", variable, caller())


def suppose_not() -> Step:
    """Argues by contradiction: the steps after may assume that the goal is false."""
    return Step("suppose_not", "", caller())
