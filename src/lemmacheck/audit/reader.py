"""Reads a document from start to end, and gives each step with what was in force where it stands."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from lemmacheck.audit import cues
from lemmacheck.audit.chains import Chain, pieces_of
from lemmacheck.audit.comments import Comment, read_comment
from lemmacheck.audit.cues import Role
from lemmacheck.audit.facts import MEMORY, Caution, Fact, Intent, Kind, Scope, Step
from lemmacheck.audit.layout import Mark, Sentence, lay_out
from lemmacheck.audit.links import Link, letters_in_use, read_links
from lemmacheck.audit.notation import COMPARISONS, UNCHECKED
from lemmacheck.audit.ranges import is_space
from lemmacheck.audit.sentences import Clause, Spelled
from lemmacheck.audit.terms import Lexicon, Unread, read_term
from lemmacheck.audit.tokens import Token, as_written, joined
from lemmacheck.audit.trees import (
    ORDERS,
    RATES,
    Tree,
    chosen,
    free,
    is_numeral,
    names,
    node,
    relation,
)
from lemmacheck.audit.wording import Stated, Wording
from lemmacheck.errors import InputError

_NAMES = ("symbol", "member")
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}
_TRAILING = re.compile(
    r"(?:[,(] ?)?(?:\S+ ){0,6}?(?:where|for|provided|providing|if|when|whenever|with|as long as|since|because"
    r"|as|by|uses?|using|used|at|given|assuming|once|on)\b"
)


class PassedOver(NamedTuple):
    """A relation that is not a step."""

    place: Token
    text: str
    reason: str


def _is_name(tree: Tree) -> bool:
    return tree.op in _NAMES


def _log_base(text: str, tokens: Sequence[Token]) -> str:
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


class Reader:
    def __init__(self) -> None:
        self.scope, self.lexicon = Scope(), Lexicon()
        self.steps: list[Step] = []
        self.passed_over: list[PassedOver] = []
        self.random: set[str] = set()
        self.applied: set[str] = set()
        self.others: dict[str, int] = {}
        """The names that are not numbers, each with the sentence that said so."""
        self.rounded: set[str] = set()
        self.capitals: list[Tree] = []
        self.waiting: list[Comment] = []
        """Comments that apply to the next formula."""
        self.off = self.has_claim = self.absurd = self.warned = self.unplaced = False
        self.list_role: Role | None = None
        self.last_text = ""
        self.values_since = 0

    # The document

    def read(self, tokens: Sequence[Token]) -> None:
        parts: list[Spelled | Mark] = []
        last: Chain | None = None
        for part in lay_out(tokens):
            parts.append(Spelled(part, last) if isinstance(part, Sentence) else part)
            last = parts[-1].last_display if isinstance(parts[-1], Spelled) else None if part[0] == "heading" else last
        self.lexicon.log_base = _log_base(" ".join(p.text for p in parts if isinstance(p, Spelled)), tokens)
        for k, own in enumerate(parts):
            if isinstance(own, Mark):
                self.mark(own)
            else:
                self.sentence(own, parts[k + 1 : k + 5])
        if self.waiting:
            raise InputError(f"{self.waiting[0].place.place}: no step follows this comment")

    def mark(self, mark: Mark) -> None:
        scope = self.scope
        if mark.kind == "label":
            return scope.label(mark.name)
        if mark.kind in ("paragraph", "item"):
            scope.next_paragraph()
            if mark.kind == "paragraph":
                self.list_role = None
            elif self.last_text.endswith(":") and (role := cues.lead(self.last_text, "", True).role) is not Role.CLAIM:
                self.list_role = role
            return
        self.absurd, self.list_role = False, None
        self.warned = mark.kind == "heading" and bool(
            re.search(r"(?:false|bogus|fake|wrong|flawed) proof|fallac|(?:spot|find) the", mark.name)
        )
        self.unplaced = mark.kind == "begin" and bool(mark.refers) and mark.refers not in scope.labels
        if mark.kind == "end":
            return scope.close(mark.name)
        scope.open("section" if mark.kind == "heading" else mark.name, mark.level, mark.refers)
        if mark.kind == "heading":
            if re.search(r"\bexample\b", mark.name) and mark.level > 1:
                scope.open("example", 1)
            self.applied.clear()
            self.lexicon.variable = ""

    # One sentence

    def sentence(self, sentence: Spelled, following: Sequence[Spelled | Mark]) -> None:
        scope, text = self.scope, sentence.text
        scope.next_sentence()
        comments = [read_comment(token) for token in sentence.comments]
        for comment in (comment for comment in comments if comment.command == "assume"):
            self.assumed_by(comment)
        self.waiting += [comment for comment in comments if comment.command != "assume"]
        self.absurd |= bool(cues.ABSURD.search(text) and re.search(r"\b(?:suppose|assume|sake|towards?|by|if)\b", text))
        if cues.CHANGES.search(text):
            self.values_since = scope.now
        if cues.OTHERWISE.search(text):
            self.otherwise()
        if sentence.chains:
            self.formulas(sentence, following)
        self.switch(None)
        self.last_text = text

    def formulas(self, sentence: Spelled, following: Sequence[Spelled | Mark]) -> None:
        later = (
            [part for part in following if isinstance(part, Spelled)] if following and not _closes(following[0]) else []
        )
        clauses, stated = self.parsed(sentence)
        denied = cues.announces_falsehood(self.last_text) or bool(later and cues.is_denied(later[0].text))
        first, self.has_claim = len(self.steps), any(map(self.is_claim, clauses))
        for said in stated:
            self.state(said, sentence)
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
        afterthoughts = self.afterthoughts(later[0]) if later and self.steps[first:] else ()
        for step in self.steps[first:]:
            step.facts += afterthoughts
            self.qualify(step, sentence.text, [part.text for part in later[:2]])

    def parsed(self, sentence: Spelled) -> tuple[list[Clause], list[Stated]]:
        lexicon, clauses = self.lexicon, list(sentence.clauses())
        alone, applied = letters_in_use(sentence.chains)
        self.applied |= applied
        heads = [fact.subject for fact in self.scope.facts if fact.subject and fact.kind is not Kind.UNREAD]
        numbers = {head.text for head in heads if not head.text.endswith("()")}
        lexicon.functions = applied | (
            (self.applied | {h.text[:-2] for h in heads if h.text.endswith("()")}) - alone - numbers
        )
        lexicon.scalars = alone | numbers
        subjects = {}
        for index, chain in enumerate(sentence.chains):
            self.rebind(chain, sentence.text.partition(f"§{index}")[0])
            side = chain.sides[
                len(chain.relations) == 2 and chain.sides[0][:1] != [] and chain.sides[0][0].text[0] != "@"
            ]
            with suppress(Unread):
                subject = chosen(read_term(side, replace(lexicon, others=set())))
                if _is_name(subject):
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
        for clause in clauses:
            clause.links = list(read_links(clause.chain, sentence.approach, lexicon))
            if clause.role is Role.SETTING and re.search(r"\bset(?:ting)?\b", clause.words) and _is_set_to_zero(clause):
                clause.role = Role.EQUATION
                for later in clauses[clauses.index(clause) + 1 :]:
                    later.role = Role.EQUATION if len(later.chain.relations) == 1 else later.role
            if clause.role is Role.SETTING and re.search(r"\bwrit(?:e|ing)\b", clause.words) and _is_rewritten(clause):
                clause.role = Role.CLAIM
            clause.role = clause.role or self.list_role or (Role.SETTING if self.scope.within("definition") else None)
        return clauses, stated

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

    def state(self, said: Stated, sentence: Spelled) -> None:
        place, before = sentence.chains[said.position].tokens[0], sentence.text.partition(f"§{said.position}")[0][-80:]
        if said.kind == "random":
            self.random.add(said.subject.text)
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

    def trailing(self, clauses: Sequence[Clause], k: int) -> list[int]:
        """The conditions and reasons that follow a claim and belong to it."""
        found: list[int] = []
        for j in range(k + 1, min(len(clauses), k + 30)):
            clause = clauses[j]
            leads_on = re.match(r"(?:[,;] )?(?:and|but|while|whereas|so|then|hence|thus|which)\b|;", clause.before)
            in_margin = clause.chain.beside is not None or (
                clause.chain.display and clause.before in (",", "") and self.declares(clause)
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
        return sorted(found, key=lambda j: not self.declares(clauses[j]) and clauses[j].role is Role.REASON)

    def afterthoughts(self, sentence: Spelled) -> tuple[Fact, ...]:
        """What the next sentence says that the last display needs."""
        if not cues.REFERS_BACK.match(sentence.text):
            return ()
        facts = []
        for clause in sentence.clauses():
            for link in read_links(clause.chain, [], self.lexicon):
                for tree in link.trees if clause.role is not Role.CLAIM or sentence.text.startswith("here") else ():
                    subject = next(filter(_is_name, map(chosen, tree.args)), None)
                    defines = (
                        tree.text == "=" and subject == tree.args[0] and subject and not self.scope.definition(subject)
                    )
                    kind = (
                        Kind.DEFINITION if defines else Kind.BOUND if subject and tree.text != "=" else Kind.CONDITION
                    )
                    doubtful = not sentence.text.startswith(("here", "where")) or kind is Kind.CONDITION
                    facts.append(Fact(kind, tree, link.sign, subject, self.scope.now, doubtful=doubtful))
        return tuple(facts)

    def qualify(self, step: Step, text: str, later: Sequence[str]) -> None:
        equation = bool(step.tree and step.tree.text == "=")
        if self.warned or any(cues.FALSE.search(words) and "§" not in words for words in later):
            step.be_cautious(Caution.NEVER, "the text nearby calls something false")
        if cues.OTHER_ARITHMETIC.search(text) or self.scope.within("table", "exercise"):
            step.be_cautious(Caution.NEVER, "it may not be meant as a fact about real numbers")
        if any(cues.ABSURD.search(words) for words in (text, *later[:1])) and step is step.chain[-1]:
            step.be_cautious(Caution.NEVER, "it is part of a proof by contradiction")
        if self.absurd or any(cues.ABSURD.search(words) for words in (text, *later[:1])):
            step.be_cautious(
                Caution.STRONG_EVIDENCE if equation else Caution.NEVER, "it is part of a proof by contradiction"
            )
        if found := cues.APPROXIMATE.search(text):
            step.be_cautious(Caution.NUMBERS_ONLY, f'the sentence says "{found[0]}"')
        if not equation and (found := cues.HEDGE.search(text)):
            step.be_cautious(Caution.STRONG_EVIDENCE, f'the sentence says "{re.sub(" §.*", "", found[0])}"')
        if self.unplaced and not equation:
            step.be_cautious(Caution.STRONG_EVIDENCE, "the theorem that this proof belongs to was not found")
        step.universal = bool(cues.UNIVERSAL.search(text))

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

    # Comments

    def assumed_by(self, comment: Comment) -> None:
        chains = [piece for piece in pieces_of(comment.formula) if isinstance(piece, Chain)]
        lexicon = replace(self.lexicon, scalars=self.lexicon.scalars | letters_in_use(chains)[0])
        links = [link for chain in chains for link in read_links(chain, [], lexicon)]
        if reason := next((link.reason for link in links if not link.trees), "" if links else "it has no relation"):
            raise InputError(f"{comment.place.place}: cannot read this assumption: {reason}")
        for tree in (tree for link in links for tree in link.trees):
            self.assume(tree, comment.place, Role.SETTING, "also", "")

    def switch(self, place: Token | None) -> None:
        """Obeys each `off` and `on` that comes before this place."""
        for comment in [c for c in self.waiting if c.command in ("off", "on") and (not place or _precedes(c, place))]:
            self.off = comment.command == "off"
            self.waiting.remove(comment)

    def comments_on(self, chain: Chain) -> list[Comment]:
        """A comment at the end of a line is about that line, and one on a line of its own about the next formula."""
        self.switch(chain.relations[0])
        lines = {sign.line for sign in chain.relations}
        found = [c for c in self.waiting if c.command in ("skip", "claim")]
        return [c for c in found if (c.place.line in lines if c.trails else _precedes(c, chain.relations[-1]))]

    # One chain

    def subject_of(self, tree: Tree) -> Tree | None:
        """The name whose range this relation gives."""
        left, right = map(chosen, tree.args)
        if tree.text in ("in", "~"):
            return left if _is_name(left) else None
        for name, other in ((left, right), (right, left)):
            simple = name is left or not names(other) or _is_name(other)
            if tree.text in (*ORDERS, "!=", *RATES) and _is_name(name) and simple and name.text not in names(other):
                return None if name.text.endswith("()") and names(other) else name
        return None

    def declares(self, clause: Clause) -> bool:
        """Whether it is no more than a range for names that have no definition."""
        trees = [tree for link in clause.links for tree in link.trees]
        subjects = [
            self.subject_of(tree) or next(filter(_is_name, tree.args[1:] if tree.text in ORDERS else ()), None)
            for tree in trees
        ]
        numeric = all(not names(a) or _is_name(a) for tree in trees for a in tree.args)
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

    def is_claim(self, clause: Clause) -> bool:
        if clause.quoted or self.declares(clause) or (clause.chain.beside and clause.role is not Role.CLAIM):
            return False
        return clause.role in (None, Role.CLAIM) or len(clause.links) > 1 and self.is_derivation(clause)

    def is_derivation(self, clause: Clause) -> bool:
        """Whether a chain works something out, whatever the words before it."""
        return clause.chain.display and sum(len(link.right) > 3 for link in clause.links) > 1

    def clause(self, clause: Clause, sentence: Spelled) -> None:
        comments, declares, role = self.comments_on(clause.chain), self.declares(clause), clause.role
        chain: list[Step] = []
        for k, link in enumerate(clause.links):
            own = [c for c in comments if not c.trails or c.place.line == link.sign.line]
            tree = link.trees[0] if link.trees else None
            closed = bool(tree and not names(tree) and not all(map(is_numeral, tree.args)))
            skipped = self.off or any(comment.command == "skip" for comment in own)
            if clause.quoted and not (declares and role in (Role.SETTING, Role.CASE)):
                self.pass_over(link, Role.QUOTED.value)
            elif declares or link.sign.text not in (*COMPARISONS, *UNCHECKED, ":=", "=:") or self.is_approach(link):
                self.suppose(link, clause, sentence)
            elif (k == 0 or link.sign.text in (":=", "=:")) and self.defines(link, clause, sentence):
                self.pass_over(link, "a definition")
            elif role not in (None, Role.CLAIM, Role.REASON) and not closed and not self.follows(clause, k):
                self.suppose(link, clause, sentence)
            elif skipped:
                self.pass_over(link, "skipped by a comment")
                self.suppose(link, replace(clause, role=Role.GOAL), sentence, silently=True)
            else:
                self.step(link, clause, sentence, chain).tie = next(((c.place, c.argument) for c in own), None)
                if k == 0 and link.sign.text == "=":
                    self.restate(link, clause, chain[-1])
        used = [c for c in comments if chain or c.command == "skip" and not declares]
        self.waiting = [comment for comment in self.waiting if comment not in used]
        self.scope.epoch += bool(chain) or self.is_claim(clause)

    def follows(self, clause: Clause, k: int) -> bool:
        """Whether link `k` of a chain that sets, seeks or solves something is worked out from the link before."""
        link, links = clause.links[k], clause.links
        if clause.role in (Role.SETTING, Role.CASE) and not self.is_derivation(clause):
            named = links[0].trees and _is_name(links[0].trees[0].args[0])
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

    def suppose(self, link: Link, clause: Clause, sentence: Spelled, silently: bool = False) -> None:
        role = clause.role if clause.role and clause.role not in (Role.CLAIM, Role.REASON) else Role.SETTING
        if not silently:
            self.pass_over(link, role.value if link.trees else f"{role.value}, which was not read: {link.reason}")
        if not link.trees and not (link.sign.text == "in" and is_space(link.right)):
            constrained = link.letters if link.sign.text not in ("in", "~") else link._replace(right=[]).letters
            self.scope.add(Fact(Kind.UNREAD, constrained, link.sign))
        if link.sign.text == "~" and link.left:
            self.random |= {link.left[0].text[1:], link.left[0].text[1:] + "_"}
        for tree in link.trees:
            if role in (Role.GOAL, Role.EQUATION) or link.sign.text in ("?=", "~=") or clause.quoted:
                self.scope.add(Fact(Kind.CONDITION, tree, link.sign, doubtful=True))
            else:
                self.assume(tree, link.sign, clause.role, clause.words, sentence.text)

    def assume(self, tree: Tree, place: Token, role: Role | None, words: str, text: str) -> None:
        subject = self.subject_of(tree) or next(filter(_is_name, tree.args[:1] if tree.text == "=" else ()), None)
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
        earlier = self.scope.definition(head) if _is_name(head) else None
        if not _is_name(head) or (link.trees and head in link.trees[0].args[1].walk()):
            if explicit:
                self.suppose(link, replace(clause, role=Role.SETTING), sentence, silently=True)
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
        earlier = self.scope.definition(head) if head and _is_name(head) else None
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

    def step(self, link: Link, clause: Clause, sentence: Spelled, chain: list[Step]) -> Step:
        scope, tree = self.scope, link.trees[0] if link.trees else None
        numerals = {part.text for part in tree.walk() if part.op == "number"} if tree else set()
        step = Step(link.sign, _text(link), tree, link.reason, chain, tuple(scope.facts), scope.now)
        step.random, step.rounded = frozenset(self.random), frozenset(numerals & self.rounded)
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
    return bool(trees) and not _is_name(trees[0].args[0]) and names(trees[0].args[0]) == names(trees[0].args[1])


def _closes(part: Spelled | Mark) -> bool:
    return isinstance(part, Mark) and part.kind in ("heading", "begin", "item")


def _precedes(comment: Comment, place: Token) -> bool:
    return comment.place.source is not place.source or comment.place.start < place.start


def _text(link: Link) -> str:
    sign = as_written([link.sign]) if link.right[:1] != [link.sign.saying(joined(link.right[:1]))] else "\\approx"
    return " ".join(filter(None, [as_written(link.left), sign, as_written(link.right)]))


def read_steps(tokens: Iterable[Token]) -> tuple[list[Step], list[PassedOver]]:
    reader = Reader()
    reader.read(list(tokens))
    return reader.steps, reader.passed_over
