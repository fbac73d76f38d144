"""Following an author's outline: each step is a goal for the search, and a fact for the steps after it."""

from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import reduce

from lemmacheck.errors import InputError, LemmacheckError, SortError
from lemmacheck.kernel.axioms import AXIOMS
from lemmacheck.kernel.definedness import holds, plain
from lemmacheck.kernel.meaning import TIME, Meaning, Witness
from lemmacheck.kernel.proof import Proof
from lemmacheck.library import index
from lemmacheck.outline import OWN, Lemma, Place, Step
from lemmacheck.search import steps as derived
from lemmacheck.search.effort import Stuck, attempt
from lemmacheck.search.general.context import BARE, Context
from lemmacheck.search.general.filters import almost_surely
from lemmacheck.search.general.induction import by_induction
from lemmacheck.search.general.likeness import by_likeness
from lemmacheck.search.general.limits import large
from lemmacheck.search.general.logic import split
from lemmacheck.search.general.matching import Match, Matcher
from lemmacheck.search.general.rules import is_quantified, leaves, rules_of
from lemmacheck.search.refute.models import tabulated
from lemmacheck.search.steps import assume, closed_over, conditions, detach, eliminated, noted, rewrite, smt
from lemmacheck.syntax.build import conj, conjuncts, exists, negation
from lemmacheck.syntax.elaborate import AMBIENT, OUTCOME, Local
from lemmacheck.syntax.scope import Scope
from lemmacheck.syntax.sorts import INT, OMEGA
from lemmacheck.syntax.statement import read_statement
from lemmacheck.syntax.terms import FALSE, Term, abstract_sorts, fresh, lam, num, opened, ordered, subterms

WORK = (8_000, 30_000, 200_000)
"""The work allowed to one goal at each level."""


class FailedStep(LemmacheckError):
    def __init__(self, place: Place, goal: Term | None) -> None:
        super().__init__(f"{place}: could not show {goal}")
        self.place, self.goal = place, goal


def _limited(context: Context, goal: Term) -> Proof:
    with context.effort.at_level(0), context.effort.within(WORK[0] // 2):
        return context.check(goal, 200, BARE) or by_likeness(context, goal)


def solve(context: Context, goal: Term, place: Place) -> Proof:
    remained = goal
    if not is_quantified(goal) and (proof := attempt(_limited, context, goal)):
        return proof
    for level, work in enumerate(WORK):
        try:
            with context.effort.at_level(level), context.effort.within(work):
                return context.prove(goal)
        except Stuck as stuck:
            remained = goal if stuck.goal is None else stuck.goal
    raise FailedStep(place, remained)


class Follower:
    """`total` is for the library, whose formulas carry their own guards; elsewhere a step must also have a value."""

    def __init__(self, total: bool = False) -> None:
        self.read: Callable[[Term], Term] = plain if total else holds
        self.current: tuple[Place, Term] | None = None
        """The step being worked on, for the report when time runs out."""

    def solve(self, context: Context, goal: Term, place: Place) -> Proof:
        """Each part of a conjunction gets its own allowance of work, and its own report."""
        if known := context.recall(goal):
            return known
        if goal.op != "and" or ("closing", goal) in context.effort.memory:
            self.current = (place, goal)
            return solve(context, goal, place)
        shown = []
        for part in conjuncts(goal):
            shown.append(self.solve(context, part, place))
            context = context.having(shown[-1]) if is_quantified(part) or leaves(part) else context
        return derived.chain(goal, *shown)

    def follow(
        self, context: Context, scope: Scope, goal: Term, using: Sequence[Step], steps: Sequence[Step], place: Place
    ) -> Proof:
        """Proves `goal` by the steps; what is in `using` joins in for the last gap, so it may name what they chose."""
        if not steps:
            return self.solve(self.with_lemmas(context, scope, using), goal, place)
        step = steps[0]

        def rest(inner: Context, target: Term = goal, names: Scope = scope) -> Proof:
            return self.follow(inner, names, target, using, steps[1:], place)

        return self.located(step.place, getattr(self, f"_{step.kind}"), context, scope, goal, step, rest)  # type: ignore[no-any-return]

    def with_lemmas(self, context: Context, scope: Scope, using: Sequence[Step]) -> Context:
        for item in using:
            context = self.located(item.place, self.used, context, scope, item)
        return context

    def located(self, place: Place, action, *args):  # type: ignore[no-untyped-def]
        try:
            return action(*args)
        except (InputError, SortError) as error:
            if getattr(error, "located", False) or not place.file:
                raise
            located = InputError(f"{place}: {error}")
            located.located = True  # type: ignore[attr-defined]
            raise located from None

    def used(self, context: Context, scope: Scope, step: Step) -> Context:
        general = _statement_of(step)
        variables = {v.data: v for v in ordered(general.formula.free)}
        matcher, match = Matcher(general.formula.free, True), Match({}, {})
        for name, text in step.values:
            if name not in variables:
                raise InputError(f"`{step.text}` has no variable `{name}`; it has {', '.join(variables)}")
            wanted = variables[name].sort
            value = scope.value_for(
                text, wanted.substituted(match.sorts) if not wanted.variables - set(match.sorts) else wanted
            )
            if not (found := matcher.match(variables[name], plain(value), match)):
                raise InputError(f"`{name}` of `{step.text}` is a member of `{wanted}`, and `{text}` is not")
            match = found
        complete = match
        for name, variable in variables.items():
            # An example gives the ambient law under the name `P`.
            name = "P" if name == "ℙ" and "P" in scope.names else name
            if variable not in complete.values and name in (*scope.names, "ℙ"):
                namesake = attempt(scope.value_for, name, variable.sort)
                complete = (namesake is not None and matcher.match(variable, plain(namesake), complete)) or complete
        if len(complete.values) == len(variables):
            rule = derived.instantiate(general, complete.values, complete.sorts)
            if step.values:
                return context.having(detach(rule, *(self.solve(context, c, step.place) for c in conditions(rule))))
            shown = [context.check(c, 2000, 1) for c in conditions(rule)]
            if all(shown):
                context = context.having(detach(rule, *filter(None, shown)))
        return context.using(rules_of(general, closed=True, fixed=match))

    def _use(self, context: Context, scope: Scope, goal: Term, step: Step, rest: Callable[..., Proof]) -> Proof:
        return rest(self.used(context, scope, step))

    def _have(self, context: Context, scope: Scope, goal: Term, step: Step, rest: Callable[..., Proof]) -> Proof:
        inner = Scope(scope)
        condition = conj(map(self.read, inner.hypotheses(step.given)))
        claim = self.read(inner.formula(step.text))
        variables = inner.variables
        proof = self.follow(
            context.assuming(condition).knowing(variables), inner, claim, step.using, step.proof, step.place
        )
        fact = closed_over([v for v in variables if v in claim.free | condition.free], condition, proof)
        return rest(context.having(noted(fact, "have", _spoken(step))))

    def _obtain(self, context: Context, scope: Scope, goal: Term, step: Step, rest: Callable[..., Proof]) -> Proof:
        inner = Scope(scope)
        declared = inner.hypotheses(step.given)
        variables = inner.variables
        body = conj([*map(self.read, declared), self.read(inner.formula(step.text))])
        claim = reduce(lambda formula, v: exists(v, formula), reversed(variables), body)
        facts = [self.follow(context, scope, claim, step.using, step.proof, step.place)]
        for variable in variables:
            facts.append(assume(facts[-1].formula.args[0](variable)))
        proof = rest(context.having(facts[-1]).knowing(variables), goal, inner)
        for variable, fact in zip(reversed(variables), reversed(facts[:-1])):
            proof = eliminated(proof, variable, fact)
        return proof

    def _let(self, context: Context, scope: Scope, goal: Term, step: Step, rest: Callable[..., Proof]) -> Proof:
        inner = Scope(scope)
        if any(":=" not in text for text in step.given):
            raise InputError("`let` takes definitions, written `name := term`")
        inner.hypotheses(step.given)
        return rest(context, goal, inner)

    def _take(self, context: Context, scope: Scope, goal: Term, step: Step, rest: Callable[..., Proof]) -> Proof:
        pieces = goal.args if goal.op == "and" else (goal,)
        target = next((p for p in reversed(pieces) if p.op == "exists"), None)
        if target is None:
            raise InputError(f"`take` needs a goal that says something exists, and the goal is {goal}")
        value = plain(scope.value_for(step.text, target.args[0].data))
        found = derived.witnessed(target, value, rest(context, target.args[0](value)))
        return self.solve(context.having(found), goal, step.place)

    def _cases(self, context: Context, scope: Scope, goal: Term, step: Step, rest: Callable[..., Proof]) -> Proof:
        def within(inner: Context, texts: Sequence[str]) -> Proof:
            if not texts:
                absurd = inner.check(FALSE, fuel=BARE) if len(step.given) > 1 else None
                return smt(goal, absurd, opaque=[goal][: goal is not FALSE]) if absurd else rest(inner)
            return split(inner, plain(scope.formula(texts[0])), lambda case: within(case, texts[1:]))

        return within(context, step.given)

    def _induction(self, context: Context, scope: Scope, goal: Term, step: Step, rest: Callable[..., Proof]) -> Proof:
        n, start = scope.term(step.text, INT), plain(scope.term(step.given[0], INT))
        if n.op != "var":
            raise InputError(f"`induction` takes an integer variable, not `{step.text}`")

        def advance(inner: Context, k: Term, target: Term) -> Proof:
            names = Scope(scope)
            names.names[step.text] = k
            return rest(inner, target, Scope(names))

        return by_induction(context, goal, n, start, lambda c, g: self.solve(c, g, step.place), advance)

    def _unfold(self, context: Context, scope: Scope, goal: Term, step: Step, rest: Callable[..., Proof]) -> Proof:
        facts = [
            rewrite(derived.right(e), fact, e)
            for formula, fact in context.facts.items()
            if (e := _unfolded(formula, step.given))
        ]
        same = _unfolded(goal, step.given)
        proof = rest(context.having(*facts), goal if same is None else derived.right(same))
        return proof if same is None else rewrite(goal, proof, same)

    def _keep(self, context: Context, scope: Scope, goal: Term, step: Step, rest: Callable[..., Proof]) -> Proof:
        for name in step.given:
            if not isinstance(scope.names.get(name), Local):
                raise InputError(f"`keep` takes the names of definitions, and `{name}` is not one")
        return rest(context.keeping(step.given))

    def _pointwise(self, context: Context, scope: Scope, goal: Term, step: Step, rest: Callable[..., Proof]) -> Proof:
        sure = [part.args[1] for part in conjuncts(goal) if part.op == "almost" and part.args[0] is AMBIENT]
        if not sure:
            raise InputError(f"`pointwise` needs a goal about random variables, and the goal is {goal}")
        point, inner = almost_surely(context, AMBIENT, goal), Scope(scope)
        for name, known in scope.names.items():
            if isinstance(known, Local):
                inner.names[name] = known._replace(hidden=tuple(point.x if v is OUTCOME else v for v in known.hidden))
            elif isinstance(known, Term):
                inner.names[name] = _at_outcome(known, point.x)
        shown = rest(point.context.knowing([point.x]), conj(p(point.x) for p in sure), Scope(inner))
        facts = [point.closed(derived.chain(p(point.x), shown)) for p in sure]
        return self.solve(context.having(*facts), goal, step.place)

    def _for_large(self, context: Context, scope: Scope, goal: Term, step: Step, rest: Callable[..., Proof]) -> Proof:
        late = [part.args[0] for part in conjuncts(goal) if part.op == "eventually"]
        if not late:
            raise InputError(f"`for_large` needs a goal that says `eventually`, and the goal is {goal}")
        point, inner = large(context, goal), Scope(scope)
        inner.names[step.text] = point.x
        shown = rest(point.context.knowing([point.x]), conj(p(point.x) for p in late), Scope(inner))
        facts = [point.closed(derived.chain(p(point.x), shown)) for p in late]
        return self.solve(context.having(*facts), goal, step.place)

    def _suppose_not(self, context: Context, scope: Scope, goal: Term, step: Step, rest: Callable[..., Proof]) -> Proof:
        return smt(goal, context.supposing(negation(goal), lambda inner: rest(inner, FALSE)))


def _at_outcome(term: Term, outcome: Term) -> Term:
    """A random variable, or a family of them, at one outcome."""
    if not term.sort.is_function or OMEGA not in term.sort.variables:
        return term
    if term.sort.args[0] is OMEGA:
        return term(outcome)
    i = fresh("i", term.sort.args[0], {outcome, *term.free})
    return lam(i, _at_outcome(term(i), outcome))


def _unfolded(term: Term, names: Sequence[str]) -> Proof | None:
    """That a term equals itself with the named notions unfolded, under binders too."""
    if not any(isinstance(t.data, tuple) and t.data[0].name in names for t in subterms(term)):
        return None
    if isinstance(term.data, tuple) and term.data[0].name in names:
        step = derived.unfolding(term)
        more = _unfolded(derived.right(step), names)
        return derived.transitive(step, more) if more else step
    if term.op == "lam":
        variables, body = [], term
        while body.op == "lam":
            x, body = opened(body)
            variables.append(x)
        inner = _unfolded(body, names)
        return inner and derived.extended(variables, inner)
    return derived.converted(term, *(e for a in term.args if (e := _unfolded(a, names))))


def _spoken(step: Step) -> str:
    given = ", ".join(f"`{text}`" for text in step.given)
    return (f"Given {given}: " if given else "") + f"`{' '.join(step.text.split())}`."


def supplied(meaning: Meaning, scope: Scope, lemma: Lemma) -> tuple[Witness, Scope]:
    """The witness that an author wrote, and a scope in which each variable's name stands for its value."""
    texts, values = dict(lemma.example), {}
    variables = ordered(meaning.premise.free.union(meaning.statement.variables))
    inner, given_sorts = Scope(), {}
    if meaning.statement.is_rate:
        inner.names["t"] = TIME
    for sort in sorted(abstract_sorts(variables), key=repr):
        text = texts.pop(sort.name, "Real")
        given_sorts[sort] = inner.names[sort.name] = inner.sort(text)
    inner.names.pop("Omega", None)
    by_name = {"P" if v is AMBIENT else v.data.partition("#")[0]: v for v in variables}
    for name, text in texts.items():
        if name not in by_name:
            raise InputError(f"{lemma.place}: the example gives `{name}`, and the variables are {', '.join(by_name)}")
        variable = by_name[name]
        value = values[variable] = plain(inner.value_for(text, variable.sort.substituted(given_sorts)))
        inner.names[name] = value
    for variable in variables:
        if variable not in values:
            default = tabulated(variable.sort.substituted(given_sorts), {})
            values[variable] = num(1000) if variable in meaning.hidden else default
    witness = Witness(values, given_sorts)
    for name, known in scope.names.items():
        if isinstance(known, Local):
            inner.names[name] = Local(known.definition, tuple(map(witness.into, known.hidden)), given_sorts)
    return witness, Scope(inner)


def _statement_of(step: Step) -> Proof:
    if step.lemma:
        return Proof(
            "lemma", [], Meaning(read_statement(step.lemma.claim, step.lemma.given)).proved, OWN + step.lemma.id
        )
    if not derived.available(step.text):
        close = get_close_matches(step.text, [*index.stored(), *AXIOMS], 1)
        raise InputError(f"the library has no lemma `{step.text}`" + (f"; did you mean `{close[0]}`?" if close else ""))
    return derived.lemma(step.text)
