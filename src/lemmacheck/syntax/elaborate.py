"""A syntax tree to a term, with the language's conventions spelled out."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import reduce
from itertools import count
from typing import NamedTuple, NoReturn

from flint import fmpq, fmpz

from lemmacheck.errors import InputError, SortError
from lemmacheck.syntax.build import between, builtin, conj, disj, eq, exists, forall, implies, ite, le, lt
from lemmacheck.syntax.grammar import Node
from lemmacheck.syntax.prelude import ENTRIES, notion
from lemmacheck.syntax.sorts import BOOL, INT, OMEGA, REAL, Sort, arrow, law
from lemmacheck.syntax.terms import FALSE, ONE, PI, TRUE, UNARY, ZERO, Definition, Term, lam, make, num, subterms, var

MAX_DIGITS = 10_000
AMBIENT = var("ℙ", law(OMEGA))
OUTCOME = var("ω#", OMEGA)
"""The point of the sample space at which random variables are read, until `E`, `P` or "almost surely" binds it."""


class Local(NamedTuple):
    """A user's definition, with the variables that its body mentions."""

    definition: Definition
    hidden: tuple[Term, ...]
    sorts: Mapping[Sort, Sort] = {}


class Domain(NamedTuple):
    sort: Sort
    contains: Callable[[Term], Term] = lambda _: TRUE


Names = dict[str, Term | Local | Sort]

_CONSTANTS = {"pi": PI, "e": make("exp", ONE), "true": TRUE, "false": FALSE, "ℙ": AMBIENT}
_VECTOR = arrow(INT, REAL)
_SORTS = {"Real": REAL, "Const": REAL, "Int": INT, "Nat": INT, "Bool": BOOL, "Omega": OMEGA, "Vector": _VECTOR}
_RELATIONS = {"<": "lt", "<=": "le", "=": "eq", "!=": "ne", ">=": "ge", ">": "gt"}
_RATES = {"<~": "lesssim", ">~": "gtrsim", "~~": "asymp"}
_ALIASES = {
    **{"ln": "log", "Φ": "Phi", "arcsin": "asin", "arccos": "acos", "arctan": "atan", "binom": "binomial"},
    **{"E": "expect", "P": "probability", "Pr": "probability", "Var": "variance", "Cov": "covariance"},
}
_CORE = {**dict.fromkeys((*UNARY, "abs", "floor"), (REAL,)), "factorial": (INT,), "binomial": (INT, INT)}
_FORMS = ("all", "any", "min", "max", "ite", "integral", "limit", "diff")
_NOT_VARIABLES = ("exp", "log", "ln", "log2", "sqrt", "abs", "sin", "cos", "tan", "sinh", "cosh", "tanh", "erf")
_serial = count()


def _kind(sort: Sort) -> str:
    return "a formula" if sort is BOOL else "a number" if sort.is_number else f"a member of `{sort}`"


def _strict(x: Term, formula: Term) -> Term:
    """`formula`, without a value where `x` has none."""
    total = all(t.op in ("var", "bound", "lam", "app", "num") for t in subterms(x))
    return formula if total else conj([eq(x, x), formula])


def _over(x: Term, body: Term, wanted: Sort) -> Term:
    """`body` as a function of the point `x`; or, where a sequence of such functions is wanted, as that."""
    if wanted.args[0] is not INT:
        return lam(x, body)
    member = body(i := var("i#b", INT))
    return lam(i, member if member.sort.is_function and member.sort.args[0] is OMEGA else lam(x, member))


def _infinite(node: Node) -> int:
    return -_infinite(node.parts[0]) if node.kind == "neg" else int(node.text == "oo")


class Reader:
    """Reads the nodes of one text. New free variables are entered in `names`."""

    def __init__(self, text: str, names: Names) -> None:
        self.text, self.names = text, names
        self.binders: list[str] = []

    def fail(self, node: Node, message: str) -> NoReturn:
        raise InputError.at(self.text, node.at, message)

    def check_name(self, node: Node) -> None:
        if node.text in ("pi", "e", "oo", "ℙ"):
            self.fail(node, f"`{node.text}` is a constant; choose another name")

    # Sorts and domains

    def new_space(self, node: Node) -> Sort:
        if node.text in (*_SORTS, "Law", "Set", "Random"):
            self.fail(node, f"`{node.text}` is a sort already; choose another name")
        return Sort(node.text)

    def sort(self, node: Node) -> Sort | None:
        """The sort of a domain's members, unless the domain is a set whose sort has to be looked up."""
        head = node.parts[0].text if node.kind == "call" and len(node.parts) == 2 else node.text
        if node.kind == "..":
            return INT
        if node.kind == "->":
            source, target = map(self.sort, node.parts)
            return source and target and arrow(source, target)
        if head in self.names:
            known = self.names[head]
            return known if isinstance(known, Sort) else None
        if node.kind == "name":
            return arrow(OMEGA, REAL) if head == "Random" else _SORTS.get(head)
        if head in ("Set", "Law", "Random") and (inner := self.sort(node.parts[1])):
            return arrow(inner, BOOL) if head == "Set" else law(inner) if head == "Law" else arrow(OMEGA, inner)
        return None

    def mentions_random(self, node: Node) -> bool:
        return node.text == "Random" or any(map(self.mentions_random, node.parts))

    def domain(self, node: Node) -> Domain:
        if node.kind == "..":
            low, high = (None if _infinite(p) == s else self.value(p, INT) for p, s in zip(node.parts, (-1, 1)))
            if low is not None and high is not None:
                return Domain(INT, lambda i: between(low, i, high))
            return Domain(INT, lambda i: le(low, i) if low is not None else TRUE if high is None else le(i, high))
        if node.kind == "tuple" and len(node.parts) == 2:
            a, b = (None if _infinite(p) == s else self.value(p, REAL) for p, s in zip(node.parts, (-1, 1)))
            left, right = (le if bracket in "[]" else lt for bracket in node.text)
            return Domain(REAL, lambda x: conj([TRUE if a is None else left(a, x), TRUE if b is None else right(x, b)]))
        if node.kind == "set" and node.parts[0].kind != "generator":
            members = [self.value(part) for part in node.parts]
            return Domain(members[0].sort.widened(), lambda x: disj(eq(x, m) for m in members))
        if node.kind == "->":
            source, target = map(self.domain, node.parts)
            x = var(f"{'i' if source.sort is INT else 'x'}#{next(_serial)}b", source.sort)
            sort = arrow(source.sort, target.sort)
            return Domain(sort, lambda f: forall(x, implies(source.contains(x), target.contains(f(x)))))
        if (known := self.sort(node)) is not None:
            if self.mentions_random(node):
                return Domain(known, lambda x: builtin("measurable", x))
            return Domain(known, lambda x: le(0, x) if node.text == "Nat" else TRUE)
        if node.kind == "name" and node.text not in self.names:
            self.fail(node, f"unknown set `{node.text}`; use `Nat`, `Int`, `Real`, `Const`, `Random` or an interval")
        chosen = self.value(node)
        if not chosen.sort.is_function or chosen.sort.args[1] is not BOOL:
            self.fail(node, f"expected a set or a range such as `1..n`, found {_kind(chosen.sort)}")
        return Domain(chosen.sort.args[0], (lambda x: _strict(x, chosen(x))) if node.kind == "set" else chosen)

    def hypothesis(self, node: Node) -> Term:
        return TRUE if node.kind == "in" and node.parts[-1].text == "Space" else self.value(node, BOOL)

    # Binders

    @contextmanager
    def binding(self, node: Node, sort: Sort, rename: bool = True) -> Iterator[Term]:
        if node.kind != "name":
            self.fail(node, "expected the name of a variable")
        self.check_name(node)
        name, outer = node.text, self.names.get(node.text)
        variable = self.names[name] = var(f"{name}#{next(_serial)}b" if rename else name, sort)
        self.binders.append(name)
        yield variable
        self.binders.pop()
        del self.names[name]
        if outer is not None:
            self.names[name] = outer

    @contextmanager
    def parameters(self, head: Node, rename: bool = True) -> Iterator[list[Term]]:
        """Binds the parameters of `f(x, n in Nat)` or `a[i]`."""
        with ExitStack() as stack:
            params = []
            for part in head.parts[1:]:
                name, sort = part, INT if head.kind == "index" else REAL
                if part.kind == "->" and part.parts[0].kind == "in":
                    name, source = part.parts[0].parts
                    sort = self.domain(part._replace(parts=(source, part.parts[1]))).sort
                elif part.kind == "in":
                    name, sort = part.parts[0], self.domain(part.parts[1]).sort
                params.append(stack.enter_context(self.binding(name, sort, rename)))
            yield params

    def function(self, body: Node, name: Node, sort: Sort) -> Term:
        with self.binding(name, sort) as x:
            return lam(x, self.value(body, REAL))

    def generated(self, node: Node, close: Callable[[Node, Term, Term, Term], Term], sort: Sort | None) -> Term:
        """Reads `body for ...`, closing each clause, innermost first, by `close(clause, variable, guard, body)`."""
        body, *clauses = node.parts
        condition = None if clauses[-1].kind == "clause" else clauses.pop()

        def within(k: int) -> Term:
            if k == len(clauses):
                return self.value(body, sort)
            name, where = clauses[k].parts
            if clauses[k].text == "~":
                self.fail(clauses[k], "`for x ~ law` belongs in `E`, `P`, `Var`, `integrable` or `almost`")
            domain = self.domain(where)
            with self.binding(name, domain.sort) as x:
                guard = domain.contains(x)
                extra = self.value(condition, BOOL) if condition and k == len(clauses) - 1 else TRUE
                inner = within(k + 1)
            return close(clauses[k], x, conj([guard, extra]) if extra is not TRUE else guard, inner)

        return within(0)

    def ranged(self, name: str, node: Node) -> Term:
        """`sum`, `prod`, `max` or `min` over ranges of integers."""
        if node.parts[-1].kind != "clause":
            self.fail(node.parts[-1], f"`{name}` takes no `if`; use `ind` or `ite` in its terms")

        def close(clause: Node, i: Term, guard: Term, body: Term) -> Term:
            where = clause.parts[1]
            ends = tuple(map(_infinite, where.parts)) if where.kind == ".." else None
            if ends == (0, 0):
                low, high = guard.args[0].args[0], guard.args[1].args[1]
                return builtin({"max": "maximum", "min": "minimum"}.get(name, name), lam(i, body), low, high)
            if ends is None or name in ("max", "min"):
                self.fail(where, f"`{name}` needs a range such as `1..n`; over other sets use `sup` or `inf`")
            endless, f = "series" if name == "sum" else "infinite_product", lam(i, body)
            if ends == (0, 1):
                return builtin(endless, f, guard.args[0])
            if ends == (-1, 0):
                return builtin(endless, lam(i, f(-i)), -guard.args[1])
            halves = builtin(endless, f, 0), builtin(endless, lam(i, f(-i)), 1)
            return make("add" if name == "sum" else "mul", *halves)

        return self.generated(node, close, REAL)

    # Terms

    def value(self, node: Node, sort: Sort | None = None) -> Term:
        """The term of `node`, as a member of `sort`. A random variable is read at the current outcome."""
        term = self.bare(node)
        if term.sort.is_function and term.sort.args[0] is OMEGA and node.kind != "generator":
            term = term(OUTCOME)
        if sort is None or term.sort.fits(sort):
            return term
        if sort is INT and term.sort is REAL:
            return builtin("whole", term)
        if sort.is_function and sort.args[0] is OMEGA and term.sort.fits(sort.args[1]):
            return lam(OUTCOME, term)
        hint = "; compare it with `<=`, `=` or the like" if sort is BOOL else "; use `ind(...)`" * (term.sort is BOOL)
        self.fail(node, f"expected {_kind(sort)}, found {_kind(term.sort)}{hint}")

    def bare(self, node: Node) -> Term:
        try:
            return self._bare(node)
        except SortError as error:
            self.fail(node, str(error))

    def _bare(self, node: Node) -> Term:
        kind, parts = node.kind, node.parts
        if kind == "number":
            return num(self.literal(node)[0])
        if kind == "name":
            return self.named(node)
        if kind in ("add", "mul", "neg", "div", "pow"):
            return self.arithmetic(node)
        if kind in ("and", "or", "not", "implies", "iff"):
            return make("eq" if kind == "iff" else kind, *(self.value(p, BOOL) for p in parts))
        if kind == "chain":
            sides = [self.value(p) for p in parts[::2]]
            links = [self.link(parts[2 * k : 2 * k + 3], sides[k], sides[k + 1]) for k in range(len(sides) - 1)]
            return make("and", *links) if len(links) > 1 else links[0]
        if kind == "in":
            return conj(self.member(p, self.domain(parts[-1])) for p in parts[:-1])
        if kind == "~":
            variable, distribution = lam(OUTCOME, self.value(parts[0])), self.value(parts[1])
            if OUTCOME in distribution.free:
                self.fail(parts[1], "the parameters of a law cannot be random")
            return builtin("follows", AMBIENT, variable, distribution)
        if kind in ("call", "index"):
            return self.applied(node, parts[0], parts[1:])
        if kind == "set" and len(parts) == 1 and parts[0].kind == "generator":
            return self.generated(parts[0], lambda _, x, guard, body: lam(x, conj([guard, body])), BOOL)
        if kind == "generator":
            return self.generated(node, self.unguarded, None)
        if kind in ("set", "tuple"):
            return self.characteristic(node)
        self.fail(node, f"`{kind}` cannot stand here" + "; a definition is a hypothesis of its own" * (kind == ":="))

    def arithmetic(self, node: Node) -> Term:
        """Vectors are added, negated and scaled coordinate by coordinate."""
        values = [self.value(part) for part in node.parts]
        vectors = [value.sort.fits(_VECTOR) for value in values]
        linear = {"add": all(vectors), "neg": all(vectors), "mul": sum(vectors) == 1, "div": vectors == [True, False]}
        for part, value, vector in zip(node.parts, values, vectors):
            if not value.sort.is_number and not (vector and linear.get(node.kind)):
                self.value(part, REAL)
        if not any(vectors):
            return make(node.kind, *values)
        j = var(f"j#{next(_serial)}b", INT)
        return lam(j, make(node.kind, *(value(j) if vector else value for value, vector in zip(values, vectors))))

    def characteristic(self, node: Node) -> Term:
        """An interval or a finite set, as a predicate."""
        if node.kind == "tuple" and len(node.parts) != 2:
            self.fail(node, "an interval has two ends; write numbers without thousands separators")
        domain = self.domain(node)
        x = var(f"x#{next(_serial)}b", domain.sort)
        return lam(x, domain.contains(x))

    def unguarded(self, clause: Node, x: Term, guard: Term, body: Term) -> Term:
        if guard is not TRUE and clause.parts[1].text != "Nat":
            self.fail(clause.parts[1], "a function is given on a whole sort, such as `Real` or `Int`")
        return lam(x, body)

    def literal(self, node: Node) -> tuple[fmpq, fmpq]:
        """A numeral's value, and one unit of its last digit."""
        digits, _, exponent = node.text.lower().partition("e")
        if len(digits) > MAX_DIGITS or len(exponent) > 9 or abs(int(exponent or 0)) > MAX_DIGITS:
            self.fail(node, f"a numeral may have {MAX_DIGITS:,} digits and an exponent of that size; write `10^k`")
        unit = fmpq(10) ** (int(exponent or 0) - len(digits.partition(".")[2]))
        return unit * fmpz(digits.replace(".", "")), unit

    def link(self, nodes: Sequence[Node], a: Term, b: Term) -> Term:
        left, relation, right = nodes
        if relation.text == "~=":
            for side, value, other in ((right, b, a), (left, a, b)):
                number = side.parts[0] if side.kind == "neg" else side
                if number.kind == "number":
                    return builtin("about", other, value, self.literal(number)[1])
            self.fail(relation, "`~=` compares with a decimal such as `0.177`, whose last digit sets the tolerance")
        if relation.text not in ("=", "!=") or a.sort.widened() is not b.sort.widened():
            for side, value in ((left, a), (right, b)):
                if not value.sort.is_number:
                    self.fail(side, f"`{relation.text}` compares numbers here, and this is {_kind(value.sort)}")
        return (
            builtin(_RATES[relation.text], a, b) if relation.text in _RATES else make(_RELATIONS[relation.text], a, b)
        )

    def member(self, node: Node, domain: Domain) -> Term:
        x = self.value(node, REAL if domain.sort is INT else domain.sort)
        if not x.sort.fits(domain.sort):
            return conj([eq(make("floor", x), x), domain.contains(make("floor", x))])
        return _strict(x, TRUE) if (inside := domain.contains(x)) is TRUE else inside

    def named(self, node: Node) -> Term:
        name, known = node.text, self.names.get(node.text)
        if isinstance(known, Term):
            return known
        if isinstance(known, Local):
            return self.local(node, known, [])
        if known is not None:
            self.fail(node, f"`{name}` is a space, not a value")
        if name == "oo":
            self.fail(node, "`oo` is only a bound of a sum, an integral or a limit")
        if name in _NOT_VARIABLES:
            self.fail(node, f"`{name}` is a function; write `{name}(x)`, and a power of it as `{name}(x)^2`")
        if name in _CONSTANTS:
            return _CONSTANTS[name]
        variable = self.names[name] = var(name)
        return variable

    def local(self, node: Node, known: Local, given: Sequence[Node]) -> Term:
        definition, hidden, sorts = known
        for variable in hidden:
            if variable.op == "var" and variable.data in self.binders:
                self.fail(node, f"`{node.text}` depends on `{variable.data}`, which is rebound here; rename one")
        if not definition.params and definition.body is not None:
            return self.fed(definition.body, given)
        params = definition.params[len(hidden) :]
        args = [self.value(n, p.sort.substituted(sorts)) for n, p in zip(given, params)]
        rest = [var(f"{p.data}#{next(_serial)}b", p.sort.substituted(sorts)) for p in params[len(args) :]]
        term = reduce(lambda body, x: lam(x, body), reversed(rest), definition(*hidden, *args, *rest, sorts=sorts))
        return self.fed(term, given[len(params) :])

    def fed(self, function: Term, given: Sequence[Node]) -> Term:
        for node in given:
            if function.sort.is_function and function.sort.args[0] is OMEGA and self.bare(node).sort is not OMEGA:
                function = function(OUTCOME)
            if not function.sort.is_function:
                self.fail(node, f"{_kind(function.sort)} takes no argument; write `*` to multiply")
            function = function(self.value(node, function.sort.args[0]))
        return function

    def applied(self, node: Node, head: Node, given: Sequence[Node]) -> Term:
        known = self.names.get(head.text)
        if isinstance(known, Local):
            return self.local(head, known, given)
        if head.kind in ("generator", "set", "tuple"):
            self.fail(head, "name this with `:=` before applying it")
        if head.kind != "name" or (isinstance(known, Term) and known.sort.is_function):
            return self.fed(self.bare(head), given)
        if node.kind == "call" or head.text in ("E", "Var"):
            return self.call(head, _ALIASES.get(head.text, head.text), given)
        self.check_name(head)
        sequence = self.names.setdefault(head.text + "[]", var(head.text, arrow(*[INT] * len(given), REAL)))
        assert isinstance(sequence, Term)
        return self.fed(sequence, given)

    def counted(self, head: Node, given: Sequence[Node], form: str) -> Sequence[Node]:
        if len(given) != form.count(",") + 1:
            self.fail(head, f"wrong number of arguments; write `{head.text}({form})`")
        return given

    def call(self, head: Node, name: str, given: Sequence[Node]) -> Term:
        generator = given[0] if len(given) == 1 and given[0].kind == "generator" else None
        if name in _CORE:
            self.counted(head, given, "n, k" if name == "binomial" else "x")
            return make(name, *map(self.value, given, _CORE[name]))
        if name in ("sum", "prod", "min", "max") and generator:
            return self.ranged(name, generator)
        if name in ("min", "max") and len(given) > 1:
            values = [self.value(n, REAL) for n in given]
            while len(values) > 1:
                values = [make(name, *pair) for pair in zip(values[::2], values[1::2])] + values[len(values) & ~1 :]
            return values[0]
        if name == "all" and generator:
            return self.generated(
                generator,
                lambda _, x, guard, body: forall(x, body if guard is TRUE else make("implies", guard, body)),
                BOOL,
            )
        if name == "any" and generator:
            return self.generated(
                generator,
                lambda _, x, guard, body: exists(x, body if guard is TRUE else make("and", guard, body)),
                BOOL,
            )
        if name in ("all", "any", "min", "max") or (name in ("sum", "prod") and len(given) != 3):
            self.fail(head, f"write `{name}(... for i in 1..n)`" + f" or `{name}(a, b)`" * (name in ("min", "max")))
        if name == "ite":
            condition, a, b = self.counted(head, given, "condition, a, b")
            return ite(self.value(condition, BOOL), self.value(a), self.value(b))
        if name == "limit" and generator:
            return self.notion(head, notion("limit_sequence"), given)
        if name in ("integral", "limit", "diff") or (name in ("limit_left", "limit_right") and len(given) == 3):
            return self.calculus(head, name, given)
        if name == "independent" and not generator and len(given) > 1 and self.bare(given[0]).sort.name != "Law":
            i, values = var("i#b", INT), [self.value(n) for n in given]
            family = reduce(
                lambda rest, k: ite(eq(i, k), values[k - 1], rest), range(len(values) - 1, 0, -1), values[-1]
            )
            return builtin(name, AMBIENT, lam(i, lam(OUTCOME, family)), 1, len(values))
        if name in ENTRIES:
            return self.notion(head, notion(name), given)
        self.unknown(head)

    def unknown(self, head: Node) -> NoReturn:
        from difflib import get_close_matches

        name = head.text
        close = get_close_matches(name.lower(), [*_CORE, *_FORMS, *ENTRIES], 1, 0.7) if len(name) > 2 else []
        remedy = (
            f"did you mean `{close[0]}`?" if close else f"write `{name}*(...)`, or declare `{name} in Real -> Real`"
        )
        self.fail(head, f"unknown function `{name}`; {remedy}")

    def calculus(self, head: Node, name: str, given: Sequence[Node]) -> Term:
        form = {"integral": "term, x, a, b", "diff": "term, x"}.get(name, "term, x, a")
        body, x, *ends = self.counted(head, given, form)
        if name == "diff":
            point = self.bare(x)
            if point.op != "var" or point.sort is not REAL:
                self.fail(x, "a derivative is taken in a real variable")
            return builtin("derivative", lam(point, self.value(body, REAL)), point)
        f, signs = self.function(body, x, REAL), tuple(map(_infinite, ends))
        finite = [self.value(end, REAL) for end, sign in zip(ends, signs) if not sign]
        if name != "integral":
            return builtin(
                {1: "lim", -1: "limit_below", 0: "limit_at" if name == "limit" else name}[signs[0]], f, *finite
            )
        if signs[0] == signs[1] != 0:
            self.fail(ends[1], "both ends of the integral are the same infinity")
        kind = {(0, 0): "between", (0, 1): "above", (-1, 0): "below", (-1, 1): "line"}[min(signs), max(signs)]
        term = builtin(f"integral_{kind}", f, *finite)
        return -term if signs[0] > signs[1] else term

    def notion(self, head: Node, definition: Definition, given: Sequence[Node]) -> Term:
        params = definition.params
        if params[0].sort.name == "Law" and (len(given) < len(params) or given[0].kind == "generator"):
            return self.under_law(head, definition, given)
        if len(given) == 1 and given[0].kind == "generator" and len(params) > 1:
            return definition(*self.spread(given[0], len(params)))
        self.counted(head, given, ", ".join(p.data for p in params))
        return definition(*(self.argument(n, p.sort) for n, p in zip(given, params)))

    def argument(self, node: Node, sort: Sort) -> Term:
        if not sort.variables:
            return self.value(node, sort)
        term = self.value(node)
        return lam(OUTCOME, term) if sort.is_function and not term.sort.is_function else term

    def spread(self, node: Node, wanted: int) -> list[Term]:
        """The arguments that a generator stands for: its function, and then its range or its set."""
        extra: list[Term] = []

        def close(clause: Node, x: Term, guard: Term, body: Term) -> Term:
            if extra:
                self.fail(clause, "one `for` clause only; nest the call for more")
            ranged = wanted == 3 and clause.parts[1].kind == ".." and len(guard.args) == 2 and guard.op == "and"
            extra.extend([guard.args[0].args[0], guard.args[1].args[1]] if ranged else [lam(x, guard)])
            return lam(x, body)

        return [self.generated(node, close, None), *extra]

    def under_law(self, head: Node, definition: Definition, given: Sequence[Node]) -> Term:
        """A notion that takes a law: the one after `for x ~`, or else that of the variables declared `in Random`."""
        last = given[-1]
        if last.kind == "generator" and last.parts[1].text != "~":
            family, *ends = self.spread(last, len(definition.params) - 1)
            i = var("i#b", family.sort.args[0])
            return definition(AMBIENT, lam(i, lam(OUTCOME, family(i))), *ends)
        with ExitStack() as stack:
            measure, x = AMBIENT, OUTCOME
            if last.kind == "generator":
                if len(last.parts) > 2:
                    self.fail(last.parts[2], "one `for` clause only, with no `if`; use `given` to condition")
                name, where = last.parts[1].parts
                measure, given = self.value(where), [*given[:-1], last.parts[0]]
                if measure.sort.name != "Law":
                    self.fail(where, f"expected a law, found {_kind(measure.sort)}")
                x = stack.enter_context(self.binding(name, measure.sort.args[0]))
            if given[0].kind == "given" and definition.name in ("expect", "probability"):
                return self.conditional(given[0], definition.name, measure, x)
            self.counted(head, given, ", ".join(p.data.upper() for p in definition.params[1:]))
            sorts = [p.sort.args[-1] if p.sort.is_function else None for p in definition.params[1:]]
            bodies = [self.value(n, None if s is None or s.variables else s) for n, s in zip(given, sorts)]
            pairs = zip(bodies, sorts, definition.params[1:])
            return definition(measure, *(body if s is None else _over(x, body, p.sort) for body, s, p in pairs))

    def conditional(self, node: Node, name: str, measure: Term, x: Term) -> Term:
        body = self.value(node.parts[0], REAL) if name == "expect" else ite(self.value(node.parts[0], BOOL), ONE, ZERO)
        known = self.value(node.parts[1])
        if known.sort is BOOL:
            weighted = builtin("expect", measure, lam(x, ite(known, body, ZERO)))
            return weighted / builtin("probability", measure, lam(x, known))
        if x is not OUTCOME:
            self.fail(node, "under `for x ~ law`, the condition after `given` must be an event")
        return builtin("regression", measure, lam(x, body), lam(x, known), known)
