"""Reads a document from start to end, and gives each step with what was in force where it stands."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from lemmacheck.audit.context import cues
from lemmacheck.audit.context.cautions import Cautions
from lemmacheck.audit.context.comments import Comments, read_comment
from lemmacheck.audit.context.cues import Role
from lemmacheck.audit.context.facts import Caution, Fact, Kind, Scope, Step
from lemmacheck.audit.context.hypotheses import Hypotheses
from lemmacheck.audit.context.letters import Letters, log_base
from lemmacheck.audit.context.sentences import Clause, Spelled
from lemmacheck.audit.context.wording import Stated
from lemmacheck.audit.formulas.chains import Chain
from lemmacheck.audit.formulas.links import Link, read_links
from lemmacheck.audit.formulas.notation import COMPARISONS, UNCHECKED
from lemmacheck.audit.formulas.ranges import is_space
from lemmacheck.audit.text.layout import Mark, Sentence, lay_out
from lemmacheck.audit.text.tokens import Token, as_written, joined
from lemmacheck.audit.trees import (
    ORDERS,
    chosen,
    is_name,
    is_numeral,
    names,
)
from lemmacheck.errors import InputError

_TRAILING = re.compile(
    r"(?:[,(] ?)?(?:\S+ ){0,6}?(?:where|for|provided|providing|if|when|whenever|with|as long as|since|because"
    r"|as|by|uses?|using|used|at|given|assuming|once|on)\b"
)


class PassedOver(NamedTuple):
    """A relation that is not a step."""

    place: Token
    text: str
    reason: str


class Reader:
    def __init__(self) -> None:
        self.scope, self.comments = Scope(), Comments()
        self.letters = Letters(self.scope)
        self.lexicon = self.letters.lexicon
        self.hypotheses = Hypotheses(self.scope, self.lexicon)
        self.steps: list[Step] = []
        self.passed_over: list[PassedOver] = []
        self.rounded: set[str] = set()
        self.cautions = Cautions(self.scope)
        self.list_role: Role | None = None
        self.values_since = 0

    # The document

    def read(self, tokens: Sequence[Token]) -> None:
        parts: list[Spelled | Mark] = []
        last: Chain | None = None
        for part in lay_out(tokens):
            parts.append(Spelled(part, last) if isinstance(part, Sentence) else part)
            last = parts[-1].last_display if isinstance(parts[-1], Spelled) else None if part[0] == "heading" else last
        self.lexicon.log_base = log_base(" ".join(p.text for p in parts if isinstance(p, Spelled)), tokens)
        for k, own in enumerate(parts):
            if isinstance(own, Mark):
                self.mark(own)
            else:
                self.sentence(own, parts[k + 1 : k + 5])
        if self.comments.waiting:
            raise InputError(f"{self.comments.waiting[0].place.place}: no step follows this comment")

    def mark(self, mark: Mark) -> None:
        scope = self.scope
        if mark.kind == "label":
            return scope.label(mark.name)
        if mark.kind in ("paragraph", "item"):
            scope.next_paragraph()
            if mark.kind == "paragraph":
                self.list_role = None
            elif (last := self.hypotheses.last_text).endswith(":"):
                role = cues.lead(last, "", True).role
                self.list_role = self.list_role if role is Role.CLAIM else role
            return
        self.list_role = None
        self.cautions.mark(mark)
        if mark.kind == "end":
            return scope.close(mark.name)
        scope.open("section" if mark.kind == "heading" else mark.name, mark.level, mark.refers)
        if mark.kind == "heading":
            if re.search(r"\bexample\b", mark.name) and mark.level > 1:
                scope.open("example", 1)
            self.letters.next_section()

    # One sentence

    def sentence(self, sentence: Spelled, following: Sequence[Spelled | Mark]) -> None:
        scope, text = self.scope, sentence.text
        scope.next_sentence()
        comments = [read_comment(token) for token in sentence.comments]
        for comment in (comment for comment in comments if comment.command == "assume"):
            self.hypotheses.assumed_by(comment)
        self.comments.waiting += [comment for comment in comments if comment.command != "assume"]
        if cues.CHANGES.search(text):
            self.values_since = scope.now
        if cues.OTHERWISE.search(text):
            self.hypotheses.otherwise()
        stated = self.letters.read(sentence) if sentence.chains else []
        sentence.has_worded_hypothesis = any(said.tree for said in stated)
        self.cautions.sentence(sentence)
        if sentence.chains:
            self.formulas(sentence, stated, following)
        self.comments.switch(None)
        self.hypotheses.last_text = text

    def formulas(self, sentence: Spelled, stated: Sequence[Stated], following: Sequence[Spelled | Mark]) -> None:
        later = (
            [part for part in following if isinstance(part, Spelled)] if following and not _closes(following[0]) else []
        )
        clauses = self.parsed(sentence)
        denied = cues.announces_falsehood(self.hypotheses.last_text) or bool(later and cues.is_denied(later[0].text))
        first, self.hypotheses.has_claim = len(self.steps), any(map(self.is_claim, clauses))
        for said in stated:
            self.hypotheses.state(said, sentence)
        for clause in clauses:
            clause.quoted |= denied
        done: set[int] = set()
        for k, clause in enumerate(clauses):
            if k not in done and self.is_claim(clause):
                for j in self.trailing(clauses, k):
                    done.add(j)
                    self.clause(clauses[j], sentence)
            if k not in done:
                self.clause(clause, sentence)
        afterthoughts = self.hypotheses.afterthoughts(later[0]) if later and self.steps[first:] else ()
        for step in self.steps[first:]:
            step.facts += afterthoughts
            self.cautions.qualify(step, sentence, [part.text for part in later[:2]])

    def parsed(self, sentence: Spelled) -> list[Clause]:
        lexicon, clauses = self.lexicon, list(sentence.clauses())
        for clause in clauses:
            clause.links = list(read_links(clause.chain, sentence.approach, lexicon))
            if clause.role is Role.SETTING and re.search(r"\bset(?:ting)?\b", clause.words) and _is_set_to_zero(clause):
                clause.role = Role.EQUATION
                for later in clauses[clauses.index(clause) + 1 :]:
                    later.role = Role.EQUATION if len(later.chain.relations) == 1 else later.role
            if clause.role is Role.SETTING and re.search(r"\bwrit(?:e|ing)\b", clause.words) and _is_rewritten(clause):
                clause.role = Role.CLAIM
            clause.role = clause.role or self.list_role or (Role.SETTING if self.scope.within("definition") else None)
        return clauses

    def trailing(self, clauses: Sequence[Clause], k: int) -> list[int]:
        """The conditions and reasons that follow a claim and belong to it."""
        found: list[int] = []
        for j in range(k + 1, min(len(clauses), k + 30)):
            clause = clauses[j]
            leads_on = re.match(r"(?:[,;] )?(?:and|but|while|whereas|so|then|hence|thus|which)\b|;", clause.before)
            in_margin = clause.chain.beside is not None or (
                clause.chain.display and clause.before in (",", "") and self.hypotheses.declares(clause)
            )
            continues = (
                found
                and clause.role is clauses[j - 1].role
                and len(clause.before.split()) <= 3
                and not self.is_claim(clause)
            )
            if (
                in_margin
                or continues
                or (not self.is_claim(clause) and not leads_on and _TRAILING.match(clause.before))
            ):
                found.append(j)
            elif found or not self.is_claim(clause):
                break
        return sorted(found, key=lambda j: not self.hypotheses.declares(clauses[j]) and clauses[j].role is Role.REASON)

    # One chain

    def is_claim(self, clause: Clause) -> bool:
        if clause.quoted or self.hypotheses.declares(clause) or (clause.chain.beside and clause.role is not Role.CLAIM):
            return False
        return clause.role in (None, Role.CLAIM) or len(clause.links) > 1 and self.is_derivation(clause)

    def is_derivation(self, clause: Clause) -> bool:
        """Whether a chain works something out, whatever the words before it."""
        return clause.chain.display and sum(len(link.right) > 3 for link in clause.links) > 1

    def clause(self, clause: Clause, sentence: Spelled) -> None:
        comments, declares, role = self.comments.on(clause.chain), self.hypotheses.declares(clause), clause.role
        chain: list[Step] = []
        for k, link in enumerate(clause.links):
            own = [c for c in comments if not c.trails or c.place.line == link.sign.line]
            tree = link.trees[0] if link.trees else None
            closed = bool(tree and not names(tree) and not all(map(is_numeral, tree.args)))
            skipped = self.comments.off or any(comment.command == "skip" for comment in own)
            if clause.quoted and not (declares and role in (Role.SETTING, Role.CASE)):
                self.pass_over(link, Role.QUOTED.value)
            elif declares or link.sign.text not in (*COMPARISONS, *UNCHECKED, ":=", "=:") or self.is_approach(link):
                self.pass_over_supposed(link, clause, sentence)
            elif (k == 0 or link.sign.text in (":=", "=:")) and self.hypotheses.defines(link, clause, sentence):
                self.pass_over(link, "a definition")
            elif role not in (None, Role.CLAIM, Role.REASON) and not closed and not self.follows(clause, k):
                self.pass_over_supposed(link, clause, sentence)
            elif skipped:
                self.pass_over(link, "skipped by a comment")
                self.hypotheses.suppose(link, replace(clause, role=Role.GOAL), sentence)
            else:
                self.step(link, clause, sentence, chain).tie = next(iter(own), None)
                if k == 0 and link.sign.text == "=":
                    self.hypotheses.restate(link, clause, chain[-1])
        used = [c for c in comments if chain or c.command == "skip" and not declares]
        self.comments.waiting = [comment for comment in self.comments.waiting if comment not in used]
        self.scope.epoch += bool(chain) or self.is_claim(clause)

    def follows(self, clause: Clause, k: int) -> bool:
        """Whether link `k` of a chain that sets, seeks or solves something is worked out from the link before."""
        link, links = clause.links[k], clause.links
        if clause.role in (Role.SETTING, Role.CASE) and not self.is_derivation(clause):
            named = links[0].trees and is_name(links[0].trees[0].args[0])
            return bool(
                k
                and named
                and link.sign.text in ("=", "~=")
                and len(link.left) > 1
                and links[0].sign.text not in ORDERS
            )
        return len(links) > 1 and self.is_derivation(clause) and joined(link.right) != "0"

    def is_approach(self, link: Link) -> bool:
        """`n \\to \\infty` and `f: A \\to B` are not steps."""
        return link.sign.text == "->" and (
            len(link.left) == 1
            or not link.trees
            and link.left[:1] != []
            and link.left[0].text[0] in "\\["
            and is_space(link.left)
        )

    def pass_over(self, link: Link, reason: str) -> None:
        self.passed_over.append(PassedOver(link.sign, _text(link), reason))

    def pass_over_supposed(self, link: Link, clause: Clause, sentence: Spelled) -> None:
        role = clause.role if clause.role and clause.role not in (Role.CLAIM, Role.REASON) else Role.SETTING
        self.pass_over(link, role.value if link.trees else f"{role.value}, which was not read: {link.reason}")
        self.hypotheses.suppose(link, clause, sentence)

    def step(self, link: Link, clause: Clause, sentence: Spelled, chain: list[Step]) -> Step:
        scope, tree = self.scope, link.trees[0] if link.trees else None
        numerals = {part.text for part in tree.walk() if part.op == "number"} if tree else set()
        step = Step(link.sign, _text(link), tree, link.reason, chain, tuple(scope.facts), scope.now)
        step.random, step.rounded = frozenset(self.hypotheses.random), frozenset(numerals & self.rounded)
        step.asserted = len(clause.links) > 1 or clause.role in (Role.CLAIM, Role.REASON) or clause.chain.display
        step.values_since = self.values_since
        sought = clause.role in (Role.GOAL, Role.EQUATION) and (link is clause.links[0] or link is clause.links[-1])
        supposed = clause.role in (Role.SETTING, Role.CASE) and link is clause.links[0]
        if sought or supposed or (clause.chain in sentence.resumed and link is clause.links[0]):
            step.be_cautious(Caution.STRONG_EVIDENCE, f"it may be {(clause.role or Role.GOAL).value}")
        if len(clause.links) == 1 and cues.is_rewriting(clause.before) and link.sign.text == "=":
            step.be_cautious(Caution.STRONG_EVIDENCE, "it may be another form of an earlier equation")
        if link is clause.links[-1] and cues.UNIT.match(clause.after):
            step.be_cautious(Caution.NEVER if not clause.after.startswith("bit") else Caution.NONE, "a unit follows it")
        chain.append(step)
        self.steps.append(step)
        if tree and link.sign.text in ("~=", "=") and is_numeral(right := chosen(tree.args[1])):
            exact = link.sign.text == "=" and not any(part.op == "function" for part in tree.walk())
            self.rounded |= set() if exact else {part.text for part in right.walk()}
        if tree and names(tree) and tree.text != "~=":
            scope.add(Fact(Kind.EARLIER, tree, link.sign, step=step, general=False))
        return step


def _is_set_to_zero(clause: Clause) -> bool:
    first = joined(clause.chain.sides[0])
    return joined(clause.chain.sides[-1]) == "0" and not re.fullmatch(r"@\w+(?:_.*|\([^'()]*\))?", first)


def _is_rewritten(clause: Clause) -> bool:
    """Whether "write A = B" puts a term in another form, and names nothing new."""
    trees = clause.links[0].trees
    return bool(trees) and not is_name(trees[0].args[0]) and names(trees[0].args[0]) == names(trees[0].args[1])


def _closes(part: Spelled | Mark) -> bool:
    return isinstance(part, Mark) and part.kind in ("heading", "begin", "item")


def _text(link: Link) -> str:
    sign = as_written([link.sign]) if link.right[:1] != [link.sign.saying(joined(link.right[:1]))] else "\\approx"
    return " ".join(filter(None, [as_written(link.left), sign, as_written(link.right)]))


def read_steps(tokens: Iterable[Token]) -> tuple[list[Step], list[PassedOver]]:
    reader = Reader()
    reader.read(list(tokens))
    return reader.steps, reader.passed_over
