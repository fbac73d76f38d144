"""One sentence: its formulas as chains, and the part that each plays."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lemmacheck.audit.context import cues
from lemmacheck.audit.context.cues import Role
from lemmacheck.audit.formulas.chains import Chain, Piece, pieces_of
from lemmacheck.audit.formulas.links import Link
from lemmacheck.audit.formulas.notation import COMPARISONS
from lemmacheck.audit.text.layout import Formula, Sentence
from lemmacheck.audit.text.tokens import Token, joined

_APPROXIMATELY = re.compile(r"(?:, |\( )?(?:which is |that is |is |or |i \. e \. ,? ?)?(?:approximately|about|roughly)")
_JOINS = re.compile(
    r"(?:[,;] ?)?(?:and|or|with|and also)?|(?:\S+ ){0,3}(?:, )?and(?: (?:an?|the) \w+| \w+){0,2}|, \w+(?: \w+)?"
)


@dataclass
class Clause:
    """A chain that has relations, with the words on each side of it."""

    index: int
    chain: Chain
    before: str
    after: str
    role: Role | None = None
    words: str = ""
    quoted: bool = False
    links: list[Link] = field(default_factory=list)


class Spelled:
    """`text` has the sentence's words, and `§k` for `chains[k]`."""

    def __init__(self, sentence: Sentence, last_display: Chain | None) -> None:
        self.comments, self.chains = sentence.comments, list[Chain]()
        self.resumed: list[Chain] = []
        """Displays that open with a relation, and so take their left side from the display before."""
        pieces: list[Piece] = []
        for item in sentence.items:
            if not isinstance(item, Formula):
                pieces.append(item)
                continue
            touching = pieces[-1] if pieces and isinstance(pieces[-1], Chain) and pieces[-1].relations else None
            new = pieces_of(item, touching if touching and (touching.is_open or item.display) else None)
            pieces += [";"] * bool(touching and new and item.display) + new
            for chain in (piece for piece in new if isinstance(piece, Chain) and piece.relations and piece.display):
                if not chain.sides[0] and last_display and chain.beside is None:
                    chain.sides[0] = last_display.sides[-1]
                    self.resumed.append(chain)
                last_display = chain.beside or chain
        self.last_display = last_display
        words = []
        for piece in _approximations_joined(pieces):
            words.append(f"§{len(self.chains)}" if isinstance(piece, Chain) else piece.replace("§", "section"))
            self.chains += [piece] if isinstance(piece, Chain) else []
        self.text = " ".join(words)
        self.outline = re.sub(r"§(\d+)", lambda k: "§" if self.chains[int(k[1])].relations else "¤", self.text)
        self.has_worded_hypothesis = False

    @property
    def approach(self) -> list[Token]:
        """The `n \\to \\infty` of "as n tends to infinity", if there is just one."""
        found = [c.tokens for c in self.chains if joined(c.relations) == "->" and len(c.sides[0]) == 1]
        return found[0] if len(found) == 1 else []

    def clauses(self) -> Iterator[Clause]:
        marks = [m for m in re.finditer(r"§(\d+)", self.text) if self.chains[int(m[1])].relations]
        previous = None
        for k, mark in enumerate(marks):
            start, end = marks[k - 1].end() if k else 0, marks[k + 1].start() if marks[k + 1 :] else None
            before, after = self.text[start : mark.start()].strip()[-400:], self.text[mark.end() : end].strip()[:400]
            clause = Clause(int(mark[1]), self.chains[int(mark[1])], before, after)
            clause.role, clause.words = cues.lead(before, after, clause.chain.display)
            clause.quoted = cues.is_quoted(self.text[: mark.start()].strip()[-800:], self.text[mark.end() :][:800])
            if previous and _inherits(previous, clause):
                clause.role, clause.words = previous.role, f"{previous.words} {clause.words}"[-200:]
            if _is_tried(clause):
                clause.role = Role.SETTING
            if re.search(r"\b(?:iff|implies)$", before) or re.match(r"(?:iff|implies)\b", after):
                clause.role = Role.GOAL
            yield (previous := clause)


def _is_tried(clause: Clause) -> bool:
    """Whether it is a value that is tried, as in "whereas $h = 1/n$ gives"."""
    chain = clause.chain
    subject = re.match(r"(?:only |already |then |would )?(?:gives?|yields?|leads?|makes?|produces?)\b", clause.after)
    return bool(subject) and joined(chain.relations) == "=" and len(chain.sides[0]) == 1 and not chain.display


def _inherits(previous: Clause, clause: Clause) -> bool:
    """Whether a formula is one more of a list, or one more form of an equation or a goal."""
    if previous.role in (Role.EQUATION, Role.GOAL) and clause.role in (None, Role.CLAIM):
        return len(clause.chain.relations) == 1
    if clause.role is not None or not _JOINS.fullmatch(clause.before):
        return False
    listed = "and" in clause.before.split() or clause.after.startswith((", and", "and")) or previous.chain.display
    return (
        listed
        or previous.role is Role.SETTING
        and clause.words == ""
        and not clause.chain.display
        and "ing" not in previous.words
    )


def _approximations_joined(pieces: list[Piece]) -> Iterator[Piece]:
    """ "$\\sqrt{2}$, approximately $1.414$" is a link."""
    last, since = None, list[str]()
    for piece in pieces:
        if isinstance(piece, Chain):
            numeral = re.fullmatch(r"-?[0-9]+\.[0-9]+", joined(piece.tokens))
            closed = last and not any(t.text[0] == "@" and t.text not in ("@e", "@pi", "@Phi") for t in last.sides[-1])
            if last and numeral and closed and _APPROXIMATELY.fullmatch(" ".join(since)) and _is_term(last):
                last.relations.append(piece.tokens[0].saying("~="))
                last.sides.append(piece.tokens)
                continue
            last, since = piece, []
        else:
            since = [*since[-8:], piece]
        yield piece


def _is_term(chain: Chain) -> bool:
    plain = re.fullmatch(r"[-0-9.]*", joined(chain.sides[-1]))
    return not plain and all(sign.text in COMPARISONS for sign in chain.relations)
