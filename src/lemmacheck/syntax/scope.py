"""Declarations, definitions and hypotheses: what the names of a statement mean."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from lemmacheck.errors import InputError
from lemmacheck.syntax.build import builtin, conj
from lemmacheck.syntax.elaborate import AMBIENT, OUTCOME, Local, Names, Reader
from lemmacheck.syntax.grammar import Node, parse
from lemmacheck.syntax.prelude.entry import Entry
from lemmacheck.syntax.sorts import BOOL, OMEGA, REAL, Sort, arrow
from lemmacheck.syntax.terms import TRUE, Definition, Term, define, fresh, lam, opened, ordered


class Scope:
    """The names in force. A name that is used and not declared is a real number, or a sequence if it is indexed."""

    def __init__(self, parent: Scope | None = None) -> None:
        self.names: Names = dict(parent.names) if parent else {}
        self._inherited = dict(self.names)
        self.constants: list[Term] = []
        """The variables declared `in Const`."""
        self.random: set[Term] = set(parent.random) if parent else set()
        """The variables declared `in Random` and given no named law."""

    @property
    def variables(self) -> list[Term]:
        """The variables that this scope adds to its parent's."""
        return [v for k, v in self.names.items() if isinstance(v, Term) and self._inherited.get(k) is not v]

    def hypotheses(self, texts: Iterable[str]) -> list[Term]:
        """One formula for each text. Declarations hold for all of them, whatever their order."""
        trees = [(Reader(text, self.names), parse(text)) for text in texts]
        parts = [(reader, part) for reader, tree in trees for part in (tree.parts if tree.kind == "and" else [tree])]
        for kind in ("space", "in", "~"):
            for reader, part in parts:
                self._declare(reader, part, kind)
        formulas = []
        for reader, tree in trees:
            if tree.kind == ":=":
                self._define(reader, *tree.parts)
                formulas.append(TRUE)
                continue
            own = tree.parts if tree.kind == "and" else (tree,)
            for part in own:
                self._declare(reader, part, "member")
            formulas.append(surely(conj(reader.hypothesis(part) for part in own)))
        return formulas

    def formula(self, text: str) -> Term:
        return surely(Reader(text, self.names).value(parse(text), BOOL))

    def term(self, text: str, sort: Sort | None = None) -> Term:
        return Reader(text, self.names).value(parse(text), sort)

    def sort(self, text: str) -> Sort:
        tree = parse(f"x in {text}")
        if (sort := Reader(text, self.names).sort(tree.parts[-1])) is None:
            raise InputError(f"`{text}` is not a space; write one such as `Real`, `Int` or `Int -> Real`")
        return sort

    def value_for(self, text: str, sort: Sort) -> Term:
        """The value of a variable of this sort, whose abstract sorts may stand
        for others. A random variable stays whole."""
        reader, tree = Reader(text, Scope(self).names), parse(text)
        term = reader.value(tree, None if sort.variables else sort)
        if unknown := ordered(
            term.free - {AMBIENT, OUTCOME, *(x for v in self.names.values() if isinstance(v, Term) for x in v.free)}
        ):
            reader.fail(tree, f"`{unknown[0]}` is not a variable here")
        if OUTCOME not in term.free:
            return lam(OUTCOME, term) if sort.is_function and not term.sort.is_function else term
        if not term.sort.is_function:
            return lam(OUTCOME, term)
        index, body = opened(term)
        return lam(index, lam(OUTCOME, body))

    def _declare(self, reader: Reader, node: Node, kind: str) -> None:
        """Gives a sort to the names that `node` declares, if it is a declaration of this kind."""
        if node.kind != ("~" if kind == "~" else "in"):
            return
        *targets, domain = node.parts
        for target in (t for t in targets if t.kind == "name"):
            name = target.text
            if kind == "~":
                if name not in self.names:
                    self._add(reader, target, arrow(OMEGA, REAL))
                self.random.discard(self.names[name])
            elif domain.text == "Space":
                if kind == "space":
                    self.names[name] = reader.new_space(target)
            elif kind == "member":
                if name not in self.names:
                    self._add(reader, target, reader.domain(domain).sort)
            elif kind == "in" and (sort := reader.sort(domain)) is not None:
                variable = self._add(reader, target, sort)
                if domain.text == "Const":
                    self.constants.append(variable)
                if reader.mentions_random(domain):
                    self.random.add(variable)

    def _add(self, reader: Reader, target: Node, sort: Sort) -> Term:
        reader.check_name(target)
        name, known = target.text, self.names.get(target.text)
        if known is not None and known is not self._inherited.get(name):
            if not isinstance(known, Term) or known.sort.widened() is not sort.widened():
                reader.fail(target, f"`{name}` is declared twice, in different ways")
            if known.sort.fits(sort):
                return known
        taken = [x for v in self._inherited.values() if isinstance(v, Term) for x in v.free]
        variable = self.names[name] = fresh(name, sort, taken)
        return variable

    def _define(self, reader: Reader, head: Node, body: Node) -> None:
        name = head if head.kind == "name" else head.parts[0] if head.kind in ("call", "index") else head
        if name.kind != "name":
            reader.fail(head, "a definition reads `name := term` or `name(x, n in Nat) := term`")
        reader.check_name(name)
        if self.names.get(name.text) is not self._inherited.get(name.text) or name.text + "[]" in self.names:
            reader.fail(name, f"`{name.text}` is defined after its first use, or twice; define it once, first")
        with reader.parameters(head) as params:
            value = reader.value(body)
        while value.sort.is_function:
            extra, value = opened(value, params)
            params = [*params, extra]
        hidden = ordered(value.free - set(params))
        if self.names.get(name.text) is not self._inherited.get(name.text):
            reader.fail(name, f"`{name.text}` is defined in terms of itself; state a recurrence as a hypothesis")
        canonical: list[Term] = []
        for param in params:
            canonical.append(fresh(param.data, param.sort, [*hidden, *canonical]))
        for param in reversed(params):
            value = lam(param, value)
        definition = define(name.text, [*hidden, *canonical], value(*canonical), len(hidden))
        self.names[name.text] = Local(definition, tuple(hidden))


def surely(formula: Term) -> Term:
    """A formula about random variables holds, as a whole, almost surely."""
    return builtin("almost", AMBIENT, lam(OUTCOME, formula)) if OUTCOME in formula.free else formula


def generic_scope() -> Scope:
    """A scope in which `S`, `T` and `U` are any spaces."""
    scope = Scope()
    scope.names.update({name: Sort(name) for name in "STU"})
    return Scope(scope)


@contextmanager
def _heading(entry: Entry) -> Iterator[tuple[Scope, list[Term], Sort | None]]:
    scope, tree = generic_scope(), parse(entry.head)
    reader = Reader(entry.head, scope.names)
    head, sort = (tree.parts[0], reader.sort(tree.parts[1])) if tree.kind == "in" else (tree, None)
    with reader.parameters(head, rename=False) as params:
        yield scope, params, sort


def read_notion(entry: Entry) -> Definition:
    name = entry.head.partition("(")[0]
    with _heading(entry) as (scope, params, sort):
        body = scope.term(entry.body) if entry.body else sort
    if body is None:
        raise InputError(f"the primitive `{name}` needs a sort")
    return Definition(name, params, body, op=name, inline=entry.inline)


def read_domain(entry: Entry) -> Term:
    with _heading(entry) as (scope, _, _):
        return scope.term(entry.where, BOOL)
