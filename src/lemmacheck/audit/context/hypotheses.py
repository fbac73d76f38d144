"""Puts hypotheses, definitions and values into the scope, each for as long as its words suggest."""

import re
from dataclasses import replace

from lemmacheck.audit.context import cues
from lemmacheck.audit.context.comments import Comment
from lemmacheck.audit.context.cues import Role
from lemmacheck.audit.context.facts import Caution, Fact, Intent, Kind, Scope, Step
from lemmacheck.audit.context.sentences import Clause, Spelled
from lemmacheck.audit.context.wording import Stated
from lemmacheck.audit.formulas.chains import Chain, pieces_of
from lemmacheck.audit.formulas.links import Link, letters_in_use, read_links
from lemmacheck.audit.formulas.parser import Lexicon, Unread
from lemmacheck.audit.formulas.ranges import is_space
from lemmacheck.audit.formulas.terms import read_term
from lemmacheck.audit.text.tokens import Token
from lemmacheck.audit.trees import (
    ORDERS,
    RATES,
    Tree,
    chosen,
    free,
    is_name,
    names,
    node,
    relation,
)
from lemmacheck.errors import InputError

_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}


def subject_of(tree: Tree) -> Tree | None:
    """The name whose range this relation gives."""
    left, right = map(chosen, tree.args)
    if tree.text in ("in", "~"):
        return left if is_name(left) else None
    for name, other in ((left, right), (right, left)):
        simple = name is left or not names(other) or is_name(other)
        if tree.text in (*ORDERS, "!=", *RATES) and is_name(name) and simple and name.text not in names(other):
            return None if name.text.endswith("()") and names(other) else name
    return None


class Hypotheses:
    def __init__(self, scope: Scope, lexicon: Lexicon) -> None:
        self.scope, self.lexicon = scope, lexicon
        self.random: set[str] = set()
        self.has_claim = False
        """Whether the sentence being read claims something."""
        self.last_text = ""

    def state(self, said: Stated, sentence: Spelled) -> None:
        place, before = sentence.chains[said.position].tokens[0], sentence.text.partition(f"§{said.position}")[0][-80:]
        if said.kind == "random":
            self.random.add(said.subject.text)
        elif said.kind == "anew":
            heads = (said.subject.text, said.subject.text + "()")
            if not said.subject.args:
                self.scope.drop(lambda f: f.kind is Kind.DEFINITION and bool(f.subject and f.subject.text in heads))
        elif said.kind == "chosen":
            if not any(f.subject == said.subject and (f.is_value or len(f.mentions) > 1) for f in self.scope.facts):
                self.scope.add(Fact(Kind.UNREAD, said.subject, place, said.subject))
        elif said.kind in ("constrained", "count"):
            self.scope.add(Fact(Kind.COUNT if said.kind == "count" else Kind.UNREAD, said.subject, place, said.subject))
        elif said.tree and not cues.is_quoted(before, ""):
            role, words = cues.lead(before.strip(), "", False)
            if "probabilit" in before and any(
                f.subject == said.subject and f.kind is not Kind.COUNT and f.born < self.scope.now
                for f in self.scope.facts
            ):
                return
            signs = [sign.text for sign in sentence.chains[said.position].relations]
            if not ("probabilit" in before and said.tree.text == "<=" and (len(signs) > 1 or signs in (["in"], ["="]))):
                self.assume(said.tree, place, role, words, sentence.text)

    def assumed_by(self, comment: Comment) -> None:
        chains = [piece for piece in pieces_of(comment.formula) if isinstance(piece, Chain)]
        lexicon = replace(self.lexicon, scalars=self.lexicon.scalars | letters_in_use(chains)[0])
        links = [link for chain in chains for link in read_links(chain, [], lexicon)]
        if reason := next((link.reason for link in links if not link.trees), "" if links else "it has no relation"):
            raise InputError(f"{comment.place.place}: cannot read this assumption: {reason}")
        for tree in (tree for link in links for tree in link.trees):
            self.assume(tree, comment.place, Role.SETTING, "also", "")

    def afterthoughts(self, sentence: Spelled) -> tuple[Fact, ...]:
        """What the next sentence says that the last display needs."""
        if not cues.REFERS_BACK.match(sentence.text):
            return ()
        facts = []
        for clause in sentence.clauses():
            for link in read_links(clause.chain, [], self.lexicon):
                for tree in link.trees if clause.role is not Role.CLAIM or sentence.text.startswith("here") else ():
                    subject = next(filter(is_name, map(chosen, tree.args)), None)
                    defines = (
                        tree.text == "=" and subject == tree.args[0] and subject and not self.scope.definition(subject)
                    )
                    kind = (
                        Kind.DEFINITION if defines else Kind.BOUND if subject and tree.text != "=" else Kind.CONDITION
                    )
                    doubtful = not sentence.text.startswith(("here", "where")) or kind is Kind.CONDITION
                    facts.append(Fact(kind, tree, link.sign, subject, self.scope.now, doubtful=doubtful))
        return tuple(facts)

    def otherwise(self) -> None:
        """The last case is over, and its opposite begins."""
        cases = [f for f in self.scope.facts if f.local and f.epoch < self.scope.epoch and not f.stale]
        cases = [f for f in cases if f.epoch == cases[-1].epoch]
        self.scope.drop(lambda fact: fact in cases)
        for fact in cases:
            if len(cases) == 1 and fact.tree.text in _OPPOSITES:
                opposite = fact.tree._replace(text=_OPPOSITES[fact.tree.text])
                self.scope.add(Fact(Kind.CONDITION, opposite, fact.place, local=True))
            else:
                self.scope.add(Fact(Kind.UNREAD, fact.tree, fact.place))

    def declares(self, clause: Clause) -> bool:
        """Whether it is no more than a range for names that have no definition."""
        trees = [tree for link in clause.links for tree in link.trees]
        subjects = [
            subject_of(tree) or next(filter(is_name, tree.args[1:] if tree.text in ORDERS else ()), None)
            for tree in trees
        ]
        numeric = all(not names(a) or is_name(a) for tree in trees for a in tree.args)
        asserted = clause.role is Role.CLAIM and re.search(
            r"\b(?:so|hence|thus|therefore|gives?|yields?|implies|get|obtain|follows)\b", clause.before
        )
        if (
            not trees
            or not all(subjects)
            or (asserted and trees[0].text in (*ORDERS, *RATES))
            or (clause.chain.display and not numeric)
        ):
            return False
        return not any(subject and (d := self.scope.definition(subject)) and not d.is_value for subject in subjects)

    def suppose(self, link: Link, clause: Clause, sentence: Spelled) -> None:
        if not link.trees and not (link.sign.text == "in" and is_space(link.right)):
            constrained = link.letters if link.sign.text not in ("in", "~") else link._replace(right=[]).letters
            self.scope.add(Fact(Kind.UNREAD, constrained, link.sign))
        if link.sign.text == "~" and link.left:
            self.random |= {link.left[0].text[1:], link.left[0].text[1:] + "_"}
        for tree in link.trees:
            if clause.role in (Role.GOAL, Role.EQUATION) or link.sign.text in ("?=", "~=") or clause.quoted:
                self.scope.add(Fact(Kind.CONDITION, tree, link.sign, doubtful=True))
            else:
                self.assume(tree, link.sign, clause.role, clause.words, sentence.text)

    def assume(self, tree: Tree, place: Token, role: Role | None, words: str, text: str) -> None:
        subject = subject_of(tree) or next(filter(is_name, tree.args[:1] if tree.text == "=" else ()), None)
        kind = Kind.CONDITION if not subject else Kind.DEFINITION if tree.text == "=" else Kind.BOUND
        local = role is Role.REASON or (
            role is Role.CASE and not re.search(r"\b(?:where|with|given|here|over|case|on)\b", words)
        )
        local = local and (self.has_claim or not re.search(r"\bfor\b", words))
        adds = role in (Role.REASON, Role.CLAIM) or bool(cues.ADDS.search(words))
        intent = Intent(bool(cues.INTRODUCES.search(words)), bool(cues.UNIVERSAL.search(words)), adds)
        lasting = not local and bool(
            cues.LASTING.search(text) or not self.scope.within("section", "theorem", "proof", "example")
        )
        general = not cues.INDUCTION.search(text + " " + self.last_text)
        local = local and not self.scope.within("theorem")
        self.scope.add(Fact(kind, tree, place, subject, local=local, lasting=lasting, general=general), intent)
        if tree.text == "~" and subject:
            self.random.add(subject.text)

    def defines(self, link: Link, clause: Clause, sentence: Spelled) -> bool:
        """Takes the link as a definition, if it is one."""
        explicit = link.sign.text in (":=", "=:")
        if link.sign.text != "=" and not explicit:
            return False
        try:
            head = chosen(read_term(link.right if link.sign.text == "=:" else link.left, self.lexicon))
        except Unread:
            head = node("and")
        earlier = self.scope.definition(head) if is_name(head) else None
        if not is_name(head) or (link.trees and head in link.trees[0].args[1].walk()):
            if explicit:
                self.suppose(link, replace(clause, role=Role.SETTING), sentence)
            return explicit
        if (
            "_prime" in head.text
            and not explicit
            and self.scope.definition(head._replace(text=head.text.replace("_prime", "")))
            and head.args
        ):
            return False
        sought = clause.role in (Role.GOAL, Role.EQUATION) and len(clause.links) == 1
        sets = explicit or sought or clause.role in (Role.SETTING, Role.CASE)
        if earlier and link.trees and chosen(link.trees[0]) == chosen(earlier.tree):
            sets = True
        if (
            earlier
            and earlier.stale
            and head.text.endswith("()")
            and len(clause.links) == 1
            and not clause.chain.display
        ):
            sets = True
        instance = earlier and earlier.subject != head and not all(arg.op == "symbol" for arg in head.args)
        if (
            earlier
            and (instance or not sets)
            and not (earlier.is_value and len(clause.links) == 1 and link.trees and not names(link.trees[0].args[1]))
        ):
            return False
        if not link.trees:
            self.scope.drop(lambda fact: fact is earlier)
            self.scope.add(Fact(Kind.UNREAD, head, link.sign, head))
            return True
        body = link.trees[0].args[1]
        for later in clause.links[1:]:
            if later.sign.text != "=" or not later.trees:
                break
            body = Tree("either", "last", (link.trees[0].args[1], later.trees[0].args[1]))
        if earlier and not earlier.is_value and not names(body) and head.op == "symbol":
            self.scope.add(replace(earlier, kind=Kind.CONDITION, subject=None, local=True))
        point = head.op == "member" and any(
            self.scope.definition(arg) and not explicit for arg in head.args if head.text.endswith("()")
        )
        role = clause.role if clause.role is Role.CASE else Role.SETTING
        self.assume(relation(head, "=", body), link.sign, role, clause.words, "induction" if point else sentence.text)
        return True

    def restate(self, link: Link, clause: Clause, step: Step) -> None:
        """An equation for a name that has a definition either follows from it or replaces it; both are kept."""
        head = chosen(link.trees[0].args[0]) if link.trees else None
        earlier = self.scope.definition(head) if head and is_name(head) else None
        if not earlier or not head:
            return
        at_point = any(arg.op != "symbol" or self.scope.definition(arg) for arg in head.args)
        if head.op == "symbol" or not at_point:
            near = not earlier.stale and (clause.role is Role.CLAIM or len(clause.links) > 1)
            step.be_cautious(
                Caution.NONE if near and not earlier.is_value else Caution.NUMBERS_ONLY, "it may be a new definition"
            )
            if earlier.is_value or (clause.role is not Role.CLAIM and len(clause.links) == 1):
                step.be_cautious(Caution.NEVER, "it may be a new definition")
            if earlier.subject == head and head not in link.trees[0].args[1].walk():
                old, new = chosen(earlier.tree.args[1]), link.trees[0].args[1]
                both = Tree("either", "restated", (new, old) if free(new) else (old, new))
                self.scope.add(
                    replace(
                        earlier,
                        tree=relation(head, "=", both),
                        place=link.sign if free(new) else earlier.place,
                        stale=False,
                    )
                )
