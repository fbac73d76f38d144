"""Turns a tree into one that the statement language can say.

Defined functions are put in, and what is not understood becomes a variable of its own. That is sound for a proof: what
holds for every value of the variable holds for the true one.
"""

import re
from collections.abc import Iterable, Mapping

from lemmacheck.audit.context.facts import Fact, Kind, parameters
from lemmacheck.audit.formulas.parser import COUNTS, Unread
from lemmacheck.audit.trees import (
    AVERAGES,
    BINDERS,
    OVER_INTEGERS,
    Tree,
    chosen,
    free,
    names,
    show,
    size,
    substitute,
    symbol,
)

MAX_SIZE = 3_000
_RESERVED = re.compile(
    r"e|pi|oo|true|false|and|or|not|implies|iff|if|for|in|given|exp|log|ln|log2|sqrt|abs|erf|(?:sin|cos|tan)h?"
    r"|Nat|Int|Real|Const|Random|Space"
)
Bound = Mapping[str, bool]
"""The variables that binders hold, each with whether it is an integer."""
_NONE: Bound = {}


def _inside(tree: Tree, bound: Bound) -> Bound:
    return {**bound, tree.text: tree.op in OVER_INTEGERS or (tree.op == "limit" and tree.args[2].text == "Nat")}


def _is_obscure(tree: Tree) -> bool:
    """Whether putting this in for a name would show nothing."""
    return tree.op in ("opaque", "member") or any(part.op == "given" for part in tree.walk())


class Definitions:
    def __init__(self, facts: Iterable[Fact], choice: str, random: Iterable[str] = (), values: bool = False) -> None:
        """With `values`, numbers are put in for the names that have them."""
        own = [fact for fact in facts if fact.kind is Kind.DEFINITION and fact.subject and not fact.doubtful]
        own = [f for f in own if not (parameters(f) and _is_obscure(f.tree.args[1]))]
        self.functions = {(f.subject.text, len(f.subject.args)): f for f in own if f.subject and parameters(f)}
        self.names = {f.subject: f for f in own if not parameters(f)}
        self.choice, self.random, self.values = choice, set(random), values
        self.used: dict[Fact, None] = {}
        self._work = 0

    def body(self, fact: Fact) -> Tree:
        return chosen(fact.tree.args[1], self.choice)

    def reach(self, tree: Tree) -> set[str]:
        """Every name that `tree` depends on through definitions."""
        found, waiting, seen = set[str](), [tree], set[Fact]()
        while waiting:
            found |= names(tree := waiting.pop())
            for fact in {self.names[part] for part in tree.walk() if part in self.names} - seen:
                seen.add(fact)
                waiting.append(self.body(fact))
        return found

    def expanded(self, tree: Tree, bound: Bound = _NONE, open_ones: frozenset[Fact] = frozenset()) -> Tree:
        """A name stays, with its equation as a hypothesis, unless it is random or depends on a bound variable."""
        self._work += 1
        if self._work > 20 * MAX_SIZE:
            raise Unread("its definitions unfold too far")
        if tree.op in BINDERS:
            body = self.expanded(tree.args[0], _inside(tree, bound), open_ones)
            return tree._replace(args=(body, *(self.expanded(arg, bound, open_ones) for arg in tree.args[1:])))
        fact = self.names.get(tree) if tree.op in ("symbol", "member") and not free(tree) & set(bound) else None
        wanted = fact and ((self.values and fact.is_value) or self.reach(self.body(fact)) & {*bound, *self.random})
        if fact and wanted and fact not in open_ones:
            self.used[fact] = None
            return self.expanded(self.body(fact), bound, open_ones | {fact})
        if tree.op == "opaque" or (fact and (tree.text, len(tree.args)) not in self.functions):
            return tree
        tree = tree.map(lambda arg: self.expanded(arg, bound, open_ones))
        primes = tree.text.count("_prime") if tree.op == "member" and len(tree.args) == 1 else 0
        if tree.op == "member" and (tree.text, len(tree.args)) in self.functions:
            primes = 0
        fact = self.functions.get((tree.text.replace("_prime", "") if primes else tree.text, len(tree.args)))
        if tree.op != "member" or not fact or fact in open_ones:
            return tree
        self.used[fact], params = None, parameters(fact)
        body = self.expanded(self.body(fact), {**bound, **dict.fromkeys(params, False)}, open_ones | {fact})
        for _ in range(primes):
            body = Tree("diff", params[0], (body, symbol(params[0])))
        if size(body := substitute(body, dict(zip(params, tree.args)))) > MAX_SIZE:
            raise Unread("its definitions unfold too far")
        return body


class _Varies(Exception):
    """An unknown quantity depends on a real variable that a binder holds."""


def _is_index(tree: Tree, bound: Bound, subscript: bool) -> bool:
    if tree.op == "symbol":
        return bound.get(tree.text, subscript or tree.text in COUNTS)
    return tree.text.isdigit() or (
        tree.op in ("add", "neg", "mul") and all(_is_index(a, bound, subscript) for a in tree.args)
    )


def indexed_families(tree: Tree, bound: Bound = _NONE) -> set[str]:
    """Those whose index is held by a sum or the like, so that they must be read as sequences."""
    if tree.op in BINDERS:
        return indexed_families(tree.args[0], _inside(tree, bound))
    own = tree.op == "member" and any(bound.get(name) for name in free(tree))
    return ({tree.text} if own else set[str]()).union(*(indexed_families(arg, bound) for arg in tree.args))


class Variables:
    def __init__(self, sequences: set[str], random: set[str]) -> None:
        self.sequences, self.random = sequences, random
        self.meanings: dict[str, Tree] = {}
        """What each variable stands for."""
        self.indices: dict[str, int] = {}
        """How many each sequence takes."""
        self._names: dict[object, str] = {}

    def name(self, key: object, meaning: Tree, spelling: str, indices: int = 0) -> str:
        if key not in self._names:
            for sign, word in (("+", " plus "), ("-", " minus "), ("\\nabla", " grad "), ("\\", " ")):
                spelling = spelling.replace(sign, word)
            prefix = {"‖": "norm_", "⟨": "inner_", "|": "size_"}.get(spelling[:1], "")
            name = prefix + "_".join(re.findall("[A-Za-z0-9]+", spelling))[:28].strip("_")
            name = name if name[:1].isalpha() else "v" + name
            while name in self.meanings or _RESERVED.fullmatch(name) or (indices and name in ("E", "Var")):
                name += "_"
            self._names[key], self.meanings[name] = name, meaning
            self.indices |= {name: indices} if indices else {}
        return self._names[key]

    def whole(self, tree: Tree, bound: Bound) -> Tree:
        """One variable for all of `tree`, or one sequence if it depends on an index."""
        held = [name for name in bound if name in free(tree)]
        if not all(bound[name] for name in held):
            raise _Varies
        shape = substitute(tree, {name: symbol(f"#{k}") for k, name in enumerate(held)})
        name = self.name(shape, tree, show(tree), len(held))
        return Tree("entry", name, tuple(self.said(symbol(index), bound) for index in held)) if held else symbol(name)

    def can_average(self, tree: Tree) -> bool:
        parts = list(tree.walk())
        plain = not any(part.op == "opaque" or part.text.endswith("()") and part.op == "member" for part in parts)
        return plain and bool(names(tree) & self.random)

    def said(self, tree: Tree, bound: Bound = _NONE) -> Tree:
        if tree.op == "symbol":
            return symbol(
                tree.text + "_" * bool(_RESERVED.fullmatch(tree.text))
                if tree.text in bound
                else self.name(tree, tree, tree.text)
            )
        if (
            tree.op == "member"
            and tree.text in self.sequences
            and all(_is_index(a, bound, tree.text[-1] == "_") for a in tree.args)
        ):
            spelling = tree.text + "_" * any(meaning == symbol(tree.text[:-1]) for meaning in self.meanings.values())
            name = self.name((tree.text, len(tree.args)), tree, spelling, len(tree.args))
            return Tree("entry", name, tuple(self.said(arg, bound) for arg in tree.args))
        if tree.op in ("member", "opaque") or (tree.op in AVERAGES and not self.can_average(tree)):
            return self.whole(tree, bound)
        if tree.op not in BINDERS:
            return tree.map(lambda arg: self.said(arg, bound))
        try:
            inside = _inside(tree, bound)
            ends = (self.said(arg, bound) for arg in tree.args[1:])
            return Tree(tree.op, self.said(symbol(tree.text), inside).text, (self.said(tree.args[0], inside), *ends))
        except _Varies:
            return self.whole(tree, bound)


def integers(tree: Tree) -> set[str]:
    """The variables that stand where only a whole number has a meaning."""

    def linear(part: Tree) -> set[str]:
        return (
            {part.text}
            if part.op == "symbol"
            else set[str]().union(*map(linear, part.args * (part.op in ("add", "neg", "mul"))))
        )

    counting = tree.op == "entry" or (tree.op == "function" and tree.text in ("factorial", "binomial"))
    places = tree.args[1:] if tree.op in OVER_INTEGERS else tree.args if counting else ()
    inner = [
        integers(arg) - ({tree.text} if k == 0 and tree.op in BINDERS else set()) for k, arg in enumerate(tree.args)
    ]
    return set[str]().union(*map(linear, places), *inner)
