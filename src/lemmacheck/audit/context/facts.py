"""What the text has said so far, and how long each thing stays in force."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum
from fractions import Fraction
from typing import NamedTuple

from lemmacheck.audit.context.comments import Comment
from lemmacheck.audit.text.tokens import Token
from lemmacheck.audit.trees import ORDERS, Tree, chosen, free, is_numeral, names, show

MEMORY = 200
"""Sentences after which a fact is forgotten, unless it was stated for the whole document."""
FRESH = 60
"""Sentences for which a stated range is taken to be all that there is to know."""
RECENT = 25
MAX_FACTS = 250


class Kind(Enum):
    BOUND = "a range, a set or a law for one name"
    DEFINITION = "an equation that gives a name its meaning or its value"
    CONDITION = "any other hypothesis"
    EARLIER = "an earlier step"
    UNREAD = "something that constrains the names and was not understood"
    WORDS = "an assumption in words alone, which may be about any name"
    COUNT = "a hint that the name is a whole number"


class Caution(IntEnum):
    """What it takes to call a step wrong."""

    NONE = 0
    STRONG_EVIDENCE = 1
    NUMBERS_ONLY = 2
    NEVER = 3


@dataclass(frozen=True, eq=False)
class Fact:
    kind: Kind
    tree: Tree
    place: Token | None
    """None for what is assumed by convention."""
    subject: Tree | None = None
    born: int = 0
    epoch: int = 0
    """The number of claims before it."""
    local: bool = False
    """It is the condition of one sentence, and lingers for the paragraph."""
    lasting: bool = False
    stale: bool = False
    """Its section or block has closed."""
    doubtful: bool = False
    """A counterexample must satisfy it, but a proof may not use it."""
    general: bool = True
    """It holds for each value of its subscript; or, in words, it speaks of sizes."""
    step: Step | None = None
    mentions: frozenset[str] = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "mentions", frozenset(names(self.tree)))

    @property
    def is_value(self) -> bool:
        return self.kind is Kind.DEFINITION and not names(self.tree.args[1])

    @property
    def sides(self) -> set[str]:
        """The ends of its subject's range that a bound speaks of."""
        if self.tree.text in ORDERS:
            return {"low" if (self.tree.text[0] == "<") == (self.tree.args[1] == self.subject) else "high"}
        return {"low", "high", "~"} if self.tree.text == "~" or self.tree.args[-1].text == "{}" else set()


@dataclass(eq=False)
class Step:
    """One link of a chain."""

    sign: Token
    text: str
    tree: Tree | None
    reason: str = ""
    """Why there is no tree."""
    chain: list[Step] = field(default_factory=list)
    facts: tuple[Fact, ...] = ()
    now: int = 0
    caution: Caution = Caution.NONE
    excuse: str = ""
    """Why there is a need for caution."""
    reservation: str = ""
    """Words that may narrow the range of its variables, and were not understood."""
    asserted: bool = False
    """The words, or its place in a chain, present it as true."""
    universal: bool = False
    values_since: int = 0
    """Worked values from before this sentence may have been changed in words."""
    random: frozenset[str] = frozenset()
    rounded: frozenset[str] = frozenset()
    """Its numerals that the text has given as the result of rounding."""
    tie: Comment | None = None

    def be_cautious(self, caution: Caution, excuse: str) -> None:
        if caution > self.caution:
            self.caution, self.excuse = caution, excuse


class Intent(NamedTuple):
    """How a range is brought in."""

    introduces: bool = False
    universal: bool = False
    adds: bool = False


def _limit(fact: Fact) -> Tree:
    return chosen(fact.tree.args[fact.tree.args[0] == fact.subject])


def _conflict(new: Fact, old: Fact) -> bool:
    """Whether two bounds on opposite sides describe different cases."""
    if {*new.sides, *old.sides} != {"low", "high"}:
        return False
    low, high = (_limit(f) for f in ((new, old) if new.sides == {"low"} else (old, new)))
    return low == high or (is_numeral(low) and is_numeral(high) and Fraction(show(low)) >= Fraction(show(high)))


def _superseded(old: Fact, new: Fact, intent: Intent) -> bool:
    assert new.subject
    own, passing = old.subject == new.subject, old.stale or old.local
    if old.epoch == new.epoch and old.born == new.born:
        return False
    if new.kind is Kind.DEFINITION:
        about = new.subject.text in old.mentions and (new.subject.op == "symbol" or own)
        return (own and old.kind is Kind.DEFINITION) or (about and (old.doubtful or old.kind is Kind.UNREAD))
    if not own or old.kind not in (Kind.BOUND, Kind.DEFINITION):
        restarts = new.subject.text in old.mentions and intent.introduces and not intent.adds
        return restarts and passing and old.kind is not Kind.DEFINITION and old.subject in (None, new.subject)
    if old.kind is Kind.DEFINITION:
        return not intent.adds and (
            intent.universal or (intent.introduces and not new.local) or old.stale or (old.is_value and passing)
        )
    if _conflict(new, old):
        return passing or not new.local
    if intent.adds or (new.local and not passing) or (old.epoch == new.epoch and not passing):
        return False
    return bool(new.sides & old.sides) or (intent.universal or (passing and (intent.introduces or old.local)))


class _Frame(NamedTuple):
    kind: str
    level: int
    """A heading's level; for a block, 1 if a label in running text opened it."""
    saved: list[Fact]


class Scope:
    def __init__(self) -> None:
        self.facts: list[Fact] = []
        self.frames: list[_Frame] = []
        self.now = self.epoch = 0
        self.theorem: list[Fact] | None = None
        """The facts as they stood at the end of the last theorem."""
        self.labels: dict[str, list[Fact]] = {}
        self._label = ""

    def within(self, *kinds: str) -> bool:
        return any(frame.kind in kinds for frame in self.frames)

    def definition(self, subject: Tree) -> Fact | None:
        found = (f for f in reversed(self.facts) if f.kind is Kind.DEFINITION and f.subject)
        return next((f for f in found if f.subject == subject or (f.general and _same_family(f, subject))), None)

    def add(self, fact: Fact, intent: Intent | None = None) -> None:
        fact = replace(fact, born=self.now, epoch=self.epoch)
        if fact.subject and fact.kind in (Kind.BOUND, Kind.DEFINITION) and not fact.doubtful:
            self.facts = [old for old in self.facts if not _superseded(old, fact, intent or Intent())]
        elif fact.kind is Kind.CONDITION and fact.local:
            self.drop(lambda old: old.local and old.epoch < fact.epoch and old.mentions == fact.mentions)
        elif fact.kind in (Kind.COUNT, Kind.UNREAD):
            self.drop(lambda old: old.kind is fact.kind and old.tree == fact.tree)
        self.facts.append(fact)

    def drop(self, unwanted: Callable[[Fact], bool]) -> None:
        self.facts = [fact for fact in self.facts if not unwanted(fact)]

    def next_sentence(self) -> None:
        self.now += 1
        self.drop(lambda f: not f.lasting and self.now - f.born > (RECENT if f.doubtful or f.step else MEMORY))
        del self.facts[: max(0, len(self.facts) - MAX_FACTS)]

    def next_paragraph(self) -> None:
        """A sentence's condition lapses, unless it is all that is known of its subject."""
        ranged = {None, *(f.subject for f in self.facts if f.kind is Kind.BOUND and not f.local and f.sides)}
        lapsed = [f for f in self.facts if f.local and not f.doubtful and not f.is_value and f.subject in ranged]
        self.facts = [replace(f, doubtful=True) if f in lapsed else f for f in self.facts]

    def label(self, name: str) -> None:
        self._label = self._label or name

    def open(self, kind: str, level: int, refers: str = "") -> None:
        """A heading closes the sections of its level and below, and a block closes one that has no end of its own."""
        self.next_paragraph()
        while self.frames and (
            self.frames[-1].kind != "section"
            and (kind == "section" or self.frames[-1].level == 1)
            or (kind == self.frames[-1].kind == "section" and self.frames[-1].level >= level)
        ):
            self._close()
        self.frames.append(_Frame(kind, level, self.facts))
        self.facts, self._label = list(self.facts), ""
        if kind == "proof" and (stated := self.labels.get(refers, self.theorem)) is not None:
            own = [replace(f, born=self.now) for f in stated if not f.stale and not f.lasting]
            self.facts = [f for f in stated if f.stale or f.lasting] + [f for f in own if f.kind is not Kind.EARLIER]

    def close(self, kind: str) -> None:
        while self.within(kind):
            if self._close() == kind:
                return

    def _close(self) -> str:
        kind, _, saved = self.frames.pop()
        if kind == "theorem":
            self.theorem = self.labels[self._label or "?last"] = [replace(f, local=False) for f in self.facts]
        if kind != "definition":
            self.facts = list(self._after(kind, saved))
        return kind

    def _after(self, kind: str, saved: list[Fact]) -> Iterator[Fact]:
        """What held before a block holds again, and what it added may still be meant."""
        before = {fact.tree for fact in saved}
        ranged = {fact.subject for fact in saved if fact.kind is Kind.BOUND and not fact.stale}
        added = [
            f for f in self.facts if f.tree not in before and not (f.is_value and (f.local or f.subject in ranged))
        ]
        added = [
            f
            for f in added
            if f.lasting or not (f.doubtful or f.kind is Kind.EARLIER or (f.is_value and kind != "section"))
        ]
        renewed, kept = (
            {f.subject for f in added if f.kind is Kind.DEFINITION or f.subject not in ranged},
            set(self.facts),
        )
        for fact in saved:
            if fact in kept or not (fact.subject in renewed and (fact.stale or fact.kind is Kind.DEFINITION)):
                yield fact
        for fact in added:
            unsure = kind != "section" or (fact.kind is Kind.BOUND and fact.subject in ranged)
            shadows = unsure and fact.kind is not Kind.DEFINITION and not fact.lasting
            yield replace(fact, stale=not fact.lasting, doubtful=shadows and fact.kind is not Kind.COUNT)


def _same_family(definition: Fact, subject: Tree) -> bool:
    head = definition.subject
    return bool(head and parameters(definition) and (head.text, len(head.args)) == (subject.text, len(subject.args)))


def parameters(definition: Fact) -> list[str]:
    """Those of `f(x) = ...` or `a_n = ...`, if it defines the whole family."""
    head, body = definition.tree.args
    own = [arg.text for arg in head.args if arg.op == "symbol"]
    whole = head.op == "member" and len(set(own)) == len(head.args) and head.text not in names(body)
    return own if whole and definition.general and free(body) & set(own) else []
