"""What the text has said about its letters: which are functions, which are numbers, and which are neither."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from lemmacheck.audit.context.facts import MEMORY, Kind, Scope
from lemmacheck.audit.context.sentences import Spelled
from lemmacheck.audit.context.wording import Stated, Wording
from lemmacheck.audit.formulas.chains import Chain
from lemmacheck.audit.formulas.links import letters_in_use
from lemmacheck.audit.formulas.parser import Lexicon, Unread
from lemmacheck.audit.formulas.ranges import is_space
from lemmacheck.audit.formulas.terms import read_term
from lemmacheck.audit.text.tokens import Token, joined
from lemmacheck.audit.trees import (
    ORDERS,
    Tree,
    chosen,
    is_name,
)


def log_base(text: str, tokens: Sequence[Token]) -> str:
    """`e` or `2` if the document settles it, `2?` if it only suggests base 2, and otherwise nothing."""
    logs = r"log(?:arithm)?s?\b[^.]{0,40}"
    binary = re.search(rf"{logs}(?:base (?:- )?(?:2|two|§)|binary)|(?:base (?:- )?(?:2|two)|binary) log", text)
    natural = re.search(rf"{logs}(?:natural|\bnats\b)|natural log|in nats", text)
    if bool(binary) != bool(natural):
        return "e" if natural else "2?"
    commands = {token.text for token in tokens}
    has_exponentials = "\\exp" in commands or any(
        a.text[-1] == "e" and b.text == "^" for a, b in zip(tokens, tokens[1:])
    )
    return (
        "2?"
        if re.search(r"\bbits\b", text) and not has_exponentials
        else "e"
        if has_exponentials and not binary
        else ""
    )


class Letters:
    def __init__(self, scope: Scope) -> None:
        self.scope, self.lexicon = scope, Lexicon()
        self.applied: set[str] = set()
        self.others: dict[str, int] = {}
        """The names that are not numbers, each with the sentence that said so."""
        self.capitals: list[Tree] = []

    def next_section(self) -> None:
        self.applied.clear()
        self.lexicon.variable = ""

    def read(self, sentence: Spelled) -> list[Stated]:
        """Brings the lexicon up to date for this sentence, and gives what its words say of its names."""
        lexicon = self.lexicon
        alone, applied = letters_in_use(sentence.chains)
        self.applied |= applied
        heads = [fact.subject for fact in self.scope.facts if fact.subject and fact.kind is not Kind.UNREAD]
        numbers = {head.text for head in heads if not head.text.endswith("()")}
        lexicon.functions = applied | (
            (self.applied | {h.text[:-2] for h in heads if h.text.endswith("()")}) - alone - numbers
        )
        lexicon.scalars, lexicon.declared = alone | numbers, numbers
        subjects = {}
        for index, chain in enumerate(sentence.chains):
            self.rebind(chain, sentence.text.partition(f"§{index}")[0])
            side = chain.sides[
                len(chain.relations) == 2 and chain.sides[0][:1] != [] and chain.sides[0][0].text[0] != "@"
            ]
            with suppress(Unread):
                subject = chosen(read_term(side, replace(lexicon, others=set())))
                if is_name(subject):
                    subjects[index] = subject
                    self.sort(subject, chain)
        wording = Wording(sentence.text, sentence.chains, subjects, lexicon)
        stated = list(wording.stated(self.capitals))
        self.capitals = wording.capitals()
        lexicon.scalars |= {said.subject.text for said in stated if said.tree or said.kind == "count"}
        for said in (said for said in stated if said.tree and said.tree.text in (*ORDERS, "in")):
            self.others.pop(said.subject.text, None)
        self.others |= {said.subject.text.rstrip("_"): self.scope.now for said in stated if said.kind == "other"}
        self.others = {name: born for name, born in self.others.items() if self.scope.now - born <= MEMORY}
        lexicon.others = set(self.others)
        return stated

    def rebind(self, chain: Chain, before: str) -> None:
        """Notices where `e`, `pi` or `Phi` is given a meaning of the author's own."""
        for side, sign, other in zip(chain.sides, [*chain.relations, None], [*chain.sides[1:], []]):
            name, value = joined(side[:1])[1:], joined(other)
            if name == "Phi" and sign and sign.text in ("=", ":=") and re.fullmatch(r"@Phi\(@\w+\)", joined(side)):
                self.lexicon.rebound |= set() if re.search(r"\\int|\\P|@P|\\erf|@Phi", value) else {name}
            elif name in ("e", "pi") and len(side) == 1:
                usual = re.search(r"^(?:2\.7|3\.1|22/7)|\\(?:sum|lim|int|atan|exp|dots)", value)
                declared = sign and (
                    sign.text in ("in", "~", ":=") or (sign.text == "=" and not usual and side is chain.sides[0])
                )
                named = re.search(
                    r"\b(?:let|probability|proportion|prior|policy|edge|error|share|fraction|permutation"
                    r"|distribution|prevalence) $",
                    before,
                )
                bounded = sign and sign.text in ORDERS and value in ("0", "1")
                self.lexicon.rebound |= {name} if declared or named or bounded else set()

    def sort(self, subject: Tree, chain: Chain) -> None:
        """A declaration says whether a name is a number."""
        signs, name = [sign.text for sign in chain.relations], subject.text.rstrip("_")
        if signs == ["in"] and is_space(chain.sides[1]):
            self.others[name] = self.scope.now
        elif (
            signs
            and not subject.text.endswith("()")
            and any(re.fullmatch(r"[0-9./]+|\\Real|\\Nat|[(\[]0,.*[)\]]", joined(s)) for s in chain.sides)
        ):
            self.others.pop(name if signs != ["="] or joined(chain.sides[1]) != "0" else "", None)
