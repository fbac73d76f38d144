"""A step, with the facts that bear on it, as a statement for the prover."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from lemmacheck.audit.context.facts import FRESH, Fact, Kind, Step, parameters
from lemmacheck.audit.formulas.parser import COUNTS
from lemmacheck.audit.trees import (
    AVERAGES,
    OVER_INTEGERS,
    RATES,
    ZERO,
    Tree,
    among,
    choices,
    chosen,
    free,
    is_name,
    names,
    number,
    relation,
    show,
    substitute,
    symbol,
)
from lemmacheck.audit.verdicts.variables import Definitions, Variables, indexed_families, integers

MAX_PREMISES = 40
POSITIVE = ("sigma", "epsilon", "varepsilon", "delta", "eta", "tau")
"""Letters that stand for positive numbers unless the text says otherwise."""
_INDICES = ("tT", "kK", "in", "jn", "kn")


class Premise(NamedTuple):
    text: str
    tree: Tree | None = None
    fact: Fact | None = None
    why: str = ""
    """For one that the text does not state."""


def unstated(tree: Tree, why: str) -> Premise:
    return Premise(show(tree), tree, why=why)


def _connected(wanted: set[str], facts: Sequence[Fact]) -> list[Fact]:
    """The facts that share a name with the step, then those that share one with these, and so on."""
    found: dict[Fact, None] = {}
    while len(found) < MAX_PREMISES and (new := [f for f in reversed(facts) if f not in found and f.mentions & wanted]):
        found |= dict.fromkeys(new[: MAX_PREMISES - len(found)])
        wanted = wanted.union(*(fact.mentions for fact in new))
    return [fact for fact in facts if fact in found]


def _shared_laws(facts: Sequence[Fact]) -> Iterator[Fact]:
    """`X` has the law of the `X_i`, unless it has one of its own."""
    laws = {f.subject: f for f in facts if f.subject and f.tree.text == "~"}
    for subject, fact in laws.items():
        plain = symbol(subject.text[:-1])
        if (
            subject.text.endswith("_")
            and plain not in laws
            and not free(subject) & free(fact.tree.args[1])
            and free(subject)
        ):
            yield replace(fact, tree=relation(plain, "~", fact.tree.args[1]), subject=plain)


def _random(trees: Iterable[Tree], step: Step) -> set[str]:
    """Inside an expectation, a name is random if the text says so, if it stands alone, or if it is a fresh capital."""
    fixed = {
        f.subject.text
        for f in step.facts
        if f.subject and f.kind in (Kind.BOUND, Kind.COUNT) or f.subject and f.is_value
    }
    found = set[str]()
    for average in (part for tree in trees for part in tree.walk() if part.op in AVERAGES):
        alone = {arg.text for arg in average.args if is_name(arg) and not arg.text.endswith("()")}
        found |= {name for name in alone if name not in fixed or name[0].isupper()}
        capitals = {
            name for name in names(average) if name[0].isupper() and not name[1:2].isalpha() and name not in COUNTS
        }
        found |= {name for name in capitals if name not in fixed or name[0] in "XYZUVW"} | (
            names(average) & step.random
        )
    return found


def _instances(fact: Fact, tree: Tree, whole: Sequence[Tree], sequences: set[str]) -> Iterator[Tree]:
    """A fact about `x_i` is also one about `x_j`, and about each `x_k` of a sum."""
    members = {part for part in tree.walk() if part.op == "member" and part.text.endswith("_")}
    indices = {member.args for member in members}
    index = next(iter(indices))[0] if len(indices) == 1 and len(next(iter(indices))) == 1 else ZERO
    families = {member.text for member in members}
    if not fact.general or index.op != "symbol" or index.text not in free(tree) or not index.text.islower():
        yield tree
        return
    parts = [part for own in whole for part in own.walk()]
    ranges = {p.args[1:] for p in parts if p.op in OVER_INTEGERS and names(p.args[0]) & families & sequences}
    for ends in sorted(ranges):
        name = index.text + "_" * any(index.text in free(end) for end in ends)
        yield Tree("all", name, (substitute(tree, {index.text: symbol(name)}), *ends))
    loose = free(Tree("and", "", tuple(whole[:1])))
    others = {
        p.args[0] for p in parts if p.op == "member" and p.text in families and len(p.args) == 1 and free(p) <= loose
    }
    in_subscripts = sum(part == index for part in tree.walk()) == sum(part in members for part in tree.walk())
    for other in sorted(others if in_subscripts and fact.kind is Kind.BOUND else others & {index}):
        yield substitute(tree, {index.text: other})
    if not ranges and index not in others:
        yield tree


def _is_firm(premise: Premise) -> bool:
    return bool(premise.fact and not (premise.fact.stale or premise.fact.doubtful or premise.fact.step))


def _reached(own: set[str], premises: list[Premise]) -> list[Premise]:
    """A firm hypothesis counts if it shares a variable. Any other must be about one, or bring in no new one."""
    wanted, reached, mentions = set(own), set[Premise](), {p: names(p.tree) for p in premises if p.tree}

    def counts(premise: Premise) -> bool:
        if _is_firm(premise) or not premise.tree:
            return bool(mentions[premise] & wanted)
        about = _bare(premise.tree)[: 1 if premise.tree.text == "=" and premise.fact and premise.fact.subject else 2]
        return bool(mentions[premise]) and mentions[premise] <= wanted or bool(wanted.intersection(about))

    while new := [premise for premise in premises if premise not in reached and counts(premise)]:
        reached.update(new)
        wanted.update(*(mentions[premise] for premise in new))
    return [premise for premise in premises if premise in reached]


def _needed(claim: Tree, premises: list[Premise]) -> list[Premise]:
    """Without those that can be met whatever the step's own variables are."""
    own = names(claim)
    while True:
        reached = _reached(own, premises)
        uses = Counter(name for p in reached if p.tree and p.tree.text != "in" for name in names(p.tree))
        idle = {v for v in uses.keys() - own if uses[v] == 1 or _only_defined(v, reached)}
        kept = [p for p in reached if p.tree and not idle.intersection(_bare(p.tree))]
        if len(kept) == len(premises):
            return kept
        premises = kept


def _only_defined(name: str, premises: list[Premise]) -> bool:
    """Whether all that is said of a variable is a range, and then a definition that meets it."""
    own = [(p.fact, p.tree) for p in premises if p.fact and p.tree and name in names(p.tree) and p.tree.text != "in"]
    ranges = all(
        (f.kind is Kind.BOUND and names(tree) == {name}) or (f.doubtful and tree.text == "=") for f, tree in own[:-1]
    )
    return ranges and own[-1][0].kind is Kind.DEFINITION and own[-1][1].args[0] == symbol(name)


def _bare(tree: Tree) -> list[str]:
    tree = tree.args[0] if tree.op == "all" else tree
    return [side.text for side in tree.args if side.op in ("symbol", "entry") and tree.text != "in"]


class Problem:
    """With `averages` off, each expectation or probability is one unknown number."""

    def __init__(self, step: Step, facts: Sequence[Fact], choice: str = "", averages: bool = True) -> None:
        assert step.tree
        self.step, self.is_rate = step, step.tree.text in RATES
        usable = [
            f
            for f in facts
            if f.kind not in (Kind.UNREAD, Kind.COUNT, Kind.WORDS) and (self.is_rate or f.tree.text not in RATES)
        ]
        usable += _shared_laws(usable)
        valued = {f.subject for f in usable if f.is_value and not f.doubtful}
        facts = _connected(
            names(step.tree),
            [f for f in usable if not (f.kind is Kind.BOUND and f.subject in valued and len(f.mentions) == 1)],
        )
        claim = Definitions(facts, choice).expanded(chosen(step.tree, choice))
        closure = [
            claim,
            *(chosen(f.tree, choice) for f in facts if f.kind is Kind.DEFINITION and f.subject in set(claim.walk())),
        ]
        self.has_averages = any(part.op in AVERAGES for tree in closure for part in tree.walk())
        random = _random([claim, *(chosen(f.tree) for f in facts)], step) if averages and self.has_averages else set()
        random |= {f.subject.text for f in facts if f.subject and f.tree.text == "~" and random}
        definitions = Definitions(facts, choice, random, self.is_rate)
        random |= {
            name
            for name, f in ((s.text, f) for s, f in definitions.names.items() if s)
            if name in random
            for name in definitions.reach(definitions.body(f))
            if name[0] in "XYZUVW"
        }
        definitions.random = random
        claim = definitions.expanded(chosen(step.tree, choice))
        self.unfolded = list(definitions.used)
        """Definitions that were put in."""
        stated = [
            (f, self._stated(f, definitions))
            for f in facts
            if not (f.kind is Kind.DEFINITION and not f.doubtful and parameters(f))
        ]
        stated = [(f, tree) for f, tree in stated if tree.args[0] != tree.args[1] and (random or tree.text != "~")]
        trees = [claim, *(tree for _, tree in stated)]
        self.variables = variables = Variables(set[str]().union(*map(indexed_families, trees)), random)
        self.claim = variables.said(claim)
        said = [
            (f, variables.said(one)) for f, tree in stated for one in _instances(f, tree, trees, variables.sequences)
        ]
        self.premises = _needed(self.claim, list({tree: Premise(show(tree), tree, f) for f, tree in said}.values()))
        self.trees = [self.claim, *(premise.tree for premise in self.premises if premise.tree)]
        self.names = set[str]().union(*map(names, self.trees))
        self.random = {name for name in self.names if (m := variables.meanings.get(name)) and m.text in random}
        self.defined = {
            p.tree.args[0].text: p
            for p in self.premises
            if p.tree
            and p.fact
            and p.fact.kind is Kind.DEFINITION
            and p.tree.op == "relation"
            and p.tree.args[0].op == "symbol"
        }
        own = [step.tree, *(f.tree for f in self.unfolded), *(p.fact.tree for p in self.premises if p.fact)]
        self.choices = set[str]().union(*map(choices, own))
        self.premises += self._declarations()

    @staticmethod
    def _stated(fact: Fact, definitions: Definitions) -> Tree:
        return definitions.expanded(chosen(fact.tree, definitions.choice))

    def _declarations(self) -> Iterator[Premise]:
        """Those without which the statement has no meaning."""
        typed = {
            t.args[0].text for t in self.trees if t.text == "~" or (t.text == "in" and t.args[1].text in ("Nat", "Int"))
        }
        for name in sorted(self.random - typed):
            yield Premise(f"{name} in {'Int -> ' * self.variables.indices.get(name, 0)}Random", why="it is random")
        for name in sorted(set[str]().union(*map(integers, self.trees)) - typed - self.random):
            yield unstated(among(symbol(name), "Nat"), "it counts")
        exponents = {n for tree in self.trees for part in tree.walk() if part.op == "pow" for n in free(part.args[1])}
        for name in sorted(exponents - {*COUNTS} - typed | exponents & {"d"} - typed if self.is_rate else ()):
            yield unstated(among(symbol(name), "Const"), "it is an exponent")
        for name in sorted(self.names & self.variables.meanings.keys()):
            meaning = self.variables.meanings[name]
            signed = meaning.op in ("P", "Var") or meaning.text[:1] in ("‖", "|") or meaning.text.startswith("\\P")
            if signed and name not in self.variables.indices:
                yield unstated(relation(symbol(name), ">=", ZERO), f"it is {show(meaning)}")

    def roots(self, tree: Tree) -> set[str]:
        """The variables that `tree` depends on and that no equation defines."""
        found, waiting = set[str](), names(tree)
        while waiting:
            found |= waiting
            waiting = {
                n for v in waiting if v in self.defined and (t := self.defined[v].tree) for n in names(t)
            } - found
        return found - self.defined.keys()

    @property
    def values(self) -> list[Fact]:
        return [premise.fact for premise in self.defined.values() if premise.fact and premise.fact.is_value]

    def _facts_on(self, name: str) -> list[Fact]:
        return [
            p.fact
            for p in self.premises
            if p.fact and p.tree and name in names(p.tree) and not p.fact.step and not p.fact.doubtful
        ]

    def is_settled(self, name: str) -> bool:
        """Whether the text gives the range of a variable, and nothing unread may narrow it."""
        meaning = self.variables.meanings[name]
        if name in self.random:
            return (
                any(f.tree.text == "~" for f in self._facts_on(name))
                and len(self.random) == 1
                and name not in self.variables.indices
            )
        kin = [m for n, m in self.variables.meanings.items() if n in self.names and m.text == meaning.text and free(m)]
        if (
            meaning.op not in ("symbol", "member")
            or meaning.text.endswith("()")
            or (len(kin) > 1 and meaning.op == "member")
        ):
            return False
        ranges = (f for f in self._facts_on(name) if f.kind is not Kind.DEFINITION and f.tree.text != "!=")
        return any(map(self._is_recent, ranges)) and not self.is_constrained(name)

    def _is_recent(self, fact: Fact) -> bool:
        return fact.lasting or self.step.now - fact.born <= FRESH

    def is_constrained(self, name: str) -> bool:
        """Whether the text says something of a variable that the prover is not told."""
        meaning = self.variables.meanings[name]
        return any(meaning.text in _hidden(fact) for fact in self.step.facts if self._is_recent(fact))

    def conventions(self, generous: bool = False) -> list[Premise]:
        """What authors leave unsaid. The generous ones add that whatever has no stated sign is positive."""
        found, counted = [], {f.tree.text for f in self.step.facts if f.kind is Kind.COUNT}
        for name in sorted(self.names - self.random - self.variables.indices.keys()):
            meaning, facts = self.variables.meanings.get(name, ZERO), self._facts_on(name)
            own = [f for f in facts if f.subject and f.subject.text == meaning.text]
            letter = meaning.text.removesuffix("_") if meaning.op in ("symbol", "member") else ""
            if any(f.tree.args[1].text == "Real" or f.tree.text == "~" for f in own) or name in self.defined:
                continue
            capped = any(
                f.sides == {"high"} and f.tree.args[f.tree.args[0] == f.subject].text in ("0", "1") for f in own
            )
            is_count = (letter in COUNTS or meaning.text in counted) and not capped
            if is_count and not any(
                p.text in (f"{name} in {kind}" for kind in ("Nat", "Int", "Const")) for p in self.premises
            ):
                found.append(unstated(among(symbol(name), "Nat"), "by convention"))
            if any("low" in f.sides for f in own) or any(f.sides == {"high"} and ZERO in f.tree.args for f in own):
                continue
            if is_count and (letter not in ("i", "j", "k") or generous):
                found.append(
                    unstated(
                        relation(symbol(name), ">=", number(1 + (self.is_rate and letter != "d"))), "by convention"
                    )
                )
            elif generous or self.is_rate or letter in POSITIVE:
                found.append(unstated(relation(symbol(name), ">", ZERO), "by convention"))
        return [*found, *(self._within_totals() if generous else ())]

    def _within_totals(self) -> Iterator[Premise]:
        """A running index is at most its total, unless a hypothesis relates the two."""
        plain = self.names - self.defined.keys() - self.random - self.variables.indices.keys()
        for pair in _INDICES:
            if set(pair) <= plain and not any(set(pair) <= names(tree) for tree in self.trees[1:]):
                yield unstated(relation(symbol(pair[0]), "<=", symbol(pair[1])), "by convention")

    @property
    def legend(self) -> dict[str, str]:
        shown = {
            name: show(self.variables.meanings[name]) for name in sorted(self.names & self.variables.meanings.keys())
        }
        return {name: text for name, text in shown.items() if text != name and not text.startswith(name + "_")}


def _hidden(fact: Fact) -> set[str]:
    """The names on which a hypothesis says something that the prover is not told."""
    if fact.kind is Kind.UNREAD:
        return {fact.subject.text} if fact.subject else set(fact.mentions)
    parts = [
        part for part in fact.tree.walk() if part.op == "opaque" or (part.op == "member" and part.text.endswith("()"))
    ]
    constrains = fact.kind is Kind.CONDITION and fact.tree.text == "="
    return set[str]().union(*map(free, parts)) if constrains else set()
