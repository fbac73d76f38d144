"""Hypotheses that are put in words: "a positive integer $n$", "$X$ is uniform on $[0, 1]$"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from lemmacheck.audit.formulas.chains import Chain
from lemmacheck.audit.formulas.notation import GREEK
from lemmacheck.audit.formulas.parser import COUNTS, Lexicon, Unread
from lemmacheck.audit.formulas.ranges import membership, normal
from lemmacheck.audit.formulas.terms import read_term
from lemmacheck.audit.trees import ONE, TWO, ZERO, Tree, among, function, node, number, relation, squared

_NUMBERS = {"zero": "0", "one": "1", "unit": "1", "two": "2", "three": "3", "four": "4", "five": "5", "ten": "10"}
_VALUE = rf"(?:§\d+|[0-9][0-9.]*|(?:a|one) half|{'|'.join(_NUMBERS)})(?!\w)"
_LIST = r"(?:§\d+ (?:, and |, |and ))*"
_ADJECTIVE = (
    r"(?:strictly |fixed |arbitrary |given |some |any |all |both |two |also |\w+ (?=(?:non )?(?:- )?(?:posi|nega)tive))"
)
_COMPARISONS = {
    "<=": (
        r"at most|no (?:more|larger|greater|bigger) than|not exceed(?:ing)?|up to|bounded above by|(?:less"
        r"|smaller) than or equal to"
    ),
    ">=": r"at least|no (?:less|smaller|fewer) than|bounded below by|(?:greater|larger) than or equal to",
    "<": r"(?:less|smaller) than|below|under",
    ">": r"(?:greater|larger|bigger|more) than|above|exceeds|exceeding",
}
_COUNTED = (
    r"(?:[a-z-]+ ){0,2}?(?:(?:round|step|iteration|sample|point|observation|trial|toss|flip|draw|arm|expert"
    r"|time(?!s (?:the|an?|as|that|its|§))|level|pull"
    r"|bin|ball|item|key|element|term|feature|dimension|test|hypothese|epoch|class|cell|node|edge|vertice|copie|player"
    r"|repetition|querie|coupon|fold|tree|group|batche|run|bit|symbol|example|variable|coordinate|split|stage|day|user"
    r"|action|state|bucket|slot|row|column|measurement|comparison|period|job|game|mistake|update|failure"
    r"|success)e?s|people)\b"
)
_NOT_NUMBERS = (
    r"vectors?|matri(?:x|ces)|operators?|tensors?|(?:sub)?sets?|events?|groups?|graphs?|complex(?: numbers?)?"
    r"|subspaces?|projections?|rotations?|permutations?"
)
_CONSTRAINED = (
    r"even|odd|prime|powers? of|multiples? of|divisible|roots?|solutions?|minimi[sz]\w+|maximi[sz]\w+|optim\w+|largest"
    r"|smallest|greatest|least|unique|fixed point|chosen|such|close|near|much|twice|half|large|small|big|tiny|best|sum"
    r"|product|ratio|difference|complement\w*|reciprocal|inverse|conjugate|sorted|ordered|order|distinct"
    r"|enough|some|suitable|bit|signs?|indicators?|binary|boolean|rademacher"
)


class Stated(NamedTuple):
    """What the words say about a formula: `tree`, or else a `kind`.

    The kinds are `other` (not a number), `random`, `constrained`, `chosen`, `count` and `anew`.
    """

    position: int
    subject: Tree
    tree: Tree | None = None
    kind: str = ""


class Wording:
    """`subjects` gives what each formula is about: itself, or the name that it declares."""

    def __init__(self, text: str, chains: Sequence[Chain], subjects: Mapping[int, Tree], lexicon: Lexicon) -> None:
        self.text, self.chains, self.subjects, self.lexicon = text, chains, subjects, lexicon

    def value(self, word: str) -> Tree:
        if word[0] != "§":
            return node("div", ONE, TWO) if word.endswith("half") else number(_NUMBERS.get(word, word))
        index = int(word[1:])
        return self.subjects.get(index) or read_term(self.chains[index].tokens, self.lexicon)

    def stated(self, earlier: Sequence[Tree]) -> Iterator[Stated]:
        """`earlier` are the capitals that the sentence before mentions, to which "their" may refer."""
        for index, subject in self.subjects.items():
            before, after = re.split(rf"§{index}\b ?", self.text)
            before = re.sub(rf"{_LIST}$", "", before[-200:])
            after = re.sub(r"^(?:(?:, and|,|and) §\d+ ?)+(?=(?:are|be|denote) )", "", after[:300])
            if subject.op in ("symbol", "member"):
                for find in (self.described, self.compared, self.distributed):
                    with suppress(Unread):
                        yield from (Stated(index, subject, tree) for tree in find(subject, before, after))
                yield from (Stated(index, subject, kind=kind) for kind in _kinds(before, after, subject))
                if not self.chains[index].relations and _is_brought_in(before, after):
                    yield Stated(index, subject, kind="anew")
        with suppress(Unread):
            yield from self.moments(earlier)

    def described(self, subject: Tree, before: str, after: str) -> Iterator[Tree]:
        attribute = re.search(r"(?:(?:strictly |non (?:- )?)?\w+ ){1,3}$", before)
        attribute_words = (
            re.split(r"\b(?:of|and|with|for|the|in|at|to|by|is|are|if|then|on|so|that|when|as)\b", attribute[0])[-1]
            if attribute
            else ""
        )
        predicate = re.match(
            r"(?:is|are|be|denotes?|stays?|remains?|, an?|an?) ((?:(?!and §|of|with|for|that|if|when"
            r"|not)[a-z-]+ ?|, (?=\w+ \w+ [.,])){1,6})",
            after,
        )
        words = f"{attribute_words}| {predicate[1] if predicate else ''}".replace("non - ", "non").replace(
            "non ", "non"
        )
        if re.search(r"definite|\b(?:part|correlat\w+|label\w*|examples?|class|rate of)\b", words):
            return
        for word, sign in (
            ("positive", ">"),
            ("nonnegative", ">="),
            ("negative", "<"),
            ("nonpositive", "<="),
            ("nonzero", "!="),
        ):
            if re.search(rf"(?<!false )(?<!true )\b{word}\b", words):
                yield relation(subject, sign, ZERO)
        if re.search(r"\b(?:integers?|whole|natural numbers?)\b", words):
            yield among(subject, "Nat" if "natural" in words else "Int")
        elif re.search(r"\breals?\b", words):
            yield among(subject, "Real")
        chance = re.search(
            r"\bprobabilit(?:y|ies) *(?:\||$)|\|.* (?:share|fraction|proportion) *$", words
        ) or before.endswith("probability at least ")
        if chance and subject.text.islower() and not re.match(r"[(-]", after):
            yield from (relation(ZERO, "<=", subject), relation(subject, "<=", ONE))

    def compared(self, subject: Tree, before: str, after: str) -> Iterator[Tree]:
        verb = (
            r"(?:(?:is|are|be|lies?|stays?|remains?|takes? values|taking values|that is|which is|does|ranges) )?"
            r"(?:an? (?:\w+ ){1,2})?(?:strictly |always |both |all )?"
        )
        for sign, words in _COMPARISONS.items():
            if match := re.match(rf"{verb}(?:\w+tive and )?(?:{words}) ({_VALUE})(?= ?(?:[.,;:)]|and|then|$))", after):
                yield relation(subject, sign, self.value(match[1]))
        part = re.match(r"(?:\w+ )?(?:out of|of the|among the) (§\d+)", after)
        if part and subject.text in COUNTS and (total := self.value(part[1])).text in COUNTS:
            yield relation(subject, "<=", total)
        if match := re.match(rf"{verb}between ({_VALUE}) and ({_VALUE})", after):
            sign = "<" if "strictly" in match[0] else "<="
            yield from (relation(self.value(match[1]), sign, subject), relation(subject, sign, self.value(match[2])))
        elif match := re.match(rf"{verb}in (?:the (?:\w+ )?(?:interval|range) )?§(\d+)", after):
            yield from membership(subject, self.chains[int(match[1])].tokens, self.lexicon)
        elif re.match(rf"{verb}in the unit interval", after):
            yield from (relation(ZERO, "<=", subject), relation(subject, "<=", ONE))

    def distributed(self, subject: Tree, before: str, after: str) -> Iterator[Tree]:
        verb = (
            r"(?:is|are|be|has|have)? ?(?:an? |the |independent (?:and )?|i \. i \. d \. |iid |drawn "
            r"|distributed |chosen )*"
        )
        if (not subject.text[0].isupper() and "random" not in before + after) or subject.text == "Phi":
            return
        if match := re.match(
            rf"{verb}uniform(?:ly)? (?:distributed |random variable |at random )?(?:on|over|in|from) §(\d+)", after
        ):
            bounds = membership(subject, self.chains[int(match[1])].tokens, self.lexicon)
            if len(bounds) == 2 and bounds[0].args[1] == subject == bounds[1].args[0]:
                yield relation(subject, "~", function("Uniform", bounds[0].args[0], bounds[1].args[1]))
        elif re.match(
            rf"{verb}standard (?:normal|gaussian)(?! (?:vector|density|distribution function|c))", after
        ) or re.search(r"standard (?:normal|gaussian) (?:random )?(?:variables? )?$", before):
            yield relation(subject, "~", normal(ZERO, ONE))
        elif match := re.match(
            rf"{verb}(exponential|poisson|bernoulli) (?:\w+ ){{0,2}}(?:with|of) (rate|mean|parameter"
            rf"|success probability) ({_VALUE})",
            after,
        ):
            value = self.value(match[3])
            inverse = match[1] == "exponential" and match[2] == "mean"
            yield relation(subject, "~", function(match[1].title(), node("div", ONE, value) if inverse else value))
        elif match := re.match(
            rf"{verb}(?:normal|gaussian) (?:\w+ ){{0,2}}with mean ({_VALUE}) and variance ({_VALUE})", after
        ):
            spread = normal(self.value(match[1]), self.value(match[2]))
            yield relation(subject, "~", spread.args[0] if spread.op == "either" else spread)

    def capitals(self, end: int | None = None) -> list[Tree]:
        indices = (int(k) for k in re.findall(r"§(\d+)", self.text[:end]))
        found = [self.subjects[k] for k in indices if k in self.subjects]
        return [
            tree
            for tree in dict.fromkeys(found)
            if tree.op in ("symbol", "member") and re.fullmatch("[A-Z]_?", tree.text)
        ]

    def moments(self, earlier: Sequence[Tree]) -> Iterator[Stated]:
        """ "With mean m and variance v", "their correlation is r"."""
        pattern = (
            r"\b(with|has|have|having|and|their|its|,) (?:common |finite )?(mean|expectation|variance"
            rf"|standard deviation|correlation)(s?) (?:is |are )?({_VALUE})(?: and ({_VALUE}))?"
        )
        for match in re.finditer(pattern, self.text):
            own = self.capitals(match.start())
            owners = own or (list(earlier) if match[1] in ("their", "its") else [])
            values = [self.value(word) for word in (match[4], *[match[5]] * bool(match[3] and match[5]))]
            index = int((re.findall(r"§(\d+)", self.text[: match.end()]) or ["0"])[-1])
            if match[2] == "correlation" and len(owners) == 2:
                spreads = (function("sqrt", node("Var", owner)) for owner in owners)
                yield Stated(index, values[0], relation(node("Cov", *owners), "=", node("mul", values[0], *spreads)))
            elif match[2] != "correlation" and len(owners) == len(values):
                for owner, value in zip(owners, values):
                    moment = node("E" if match[2] in ("mean", "expectation") else "Var", owner)
                    yield Stated(index, owner, relation(moment, "=", squared(value) if match[2][0] == "s" else value))


def _is_brought_in(before: str, after: str) -> bool:
    """Whether a name is given a new meaning, or is made a variable again."""
    named = re.search(r"\blet $", before) and re.match(r"(?:be|denote) (?!as |given|defined|this|that|the same)", after)
    return bool(named or re.search(r"\bfor (?:all|any|every|(?:an? )?(?:general|arbitrary)) (?:real )?$", before))


def _kinds(before: str, after: str, subject: Tree) -> Iterator[str]:
    predicate = r"(?:is|are|be|denotes?) (?:an? |the |two |any )?(?:(?!of|in|on|for|with|and)[a-z-]+ |§\d+ ){0,4}?"
    if re.search(rf"\b(?:{_NOT_NUMBERS}) $", before.replace("set ", "let ")) or re.match(
        rf"{predicate}(?:{_NOT_NUMBERS})\b(?! to)", after
    ):
        yield "other"
    if re.search(r"\brandom (?:\w+ )?(?:variables? )?$", before) or re.match(rf"{predicate}random variables?", after):
        yield "random"
    if re.search(rf"\b(?:{_CONSTRAINED}) (?:\w+ )?$", before) or re.match(
        rf"{predicate}(?:{_CONSTRAINED})\b|(?:\w+ly )?(?:solv|satisf|minimi|maximi|divid|large|small|such"
        r"|so that|close|near)",
        after,
    ):
        yield "constrained"
    total = re.search(
        r"\b(?:number of \w+|(?<!step )(?<!effect )size|dimension|horizon|degree|round|index|depth) $", before
    )
    if (total or re.match(_COUNTED, after)) and subject.text.partition("_")[0] not in set(GREEK) - {"ell"}:
        yield "count"
    if re.search(r"\b(?:(?:choice|value) of|(?:optimi|minimi|maximi)[sz]\w+ (?:\w+ )?(?:over|in)) $", before):
        yield "chosen"
