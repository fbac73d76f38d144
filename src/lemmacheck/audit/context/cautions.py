"""Words around a step that make a counterexample less telling."""

import re
from collections.abc import Sequence

from lemmacheck.audit.context import cues
from lemmacheck.audit.context.facts import Caution, Fact, Kind, Scope, Step
from lemmacheck.audit.context.sentences import Spelled
from lemmacheck.audit.text.layout import Mark
from lemmacheck.audit.trees import Tree, names

NEARBY = 4
"""Sentences for which an assumption in words holds a step back, if it does not speak of sizes."""

# These patterns read `Spelled.outline`, where `§` is a relation and `¤` any other formula.
_SUPPOSES = cues.any_of(
    r"assum(?:e|ing)|suppos(?:e|ing)|without loss of generality|wlog|w \. l \. o \. g|restrict\w*|only consider",
    r"consider only|from now on|never (?:exceeds?|falls|drops)|(?:is|are) (?:kept|chosen)|we (?:keep|require|insist)",
)
_SIZES = cues.any_of(
    r"at (?:most|least)|less|(?:larg|small|great|bigg)(?:e|er|est)?|below|above|exceeds?|positive|negative|even|odd",
    r"power|multiple|divisible|between|equal|sorted|ordered|increasing|decreasing",
)
_PLAIN_OPENERS = (
    r"(?:an? |the |this |that |these |our )?(?:example|instance|comparison|simplicity|brevity|particular|fact|general"
    r"|total|sum|summary|short|turn|addition|contrast|words|other|both|either|any|all|every|each|choice|end|same|last"
    r"|first|second|next|expectation|average|symbols|real)\b"
)
_RESTRICTS = cues.any_of(
    r"(?:if|when|whenever|provided|as long as|as soon as|given that|unless|because|since)"
    r"(?= [^§,;:]*(?:[,;:.]|\bthen\b|\bwe\b|$))[^§,;:.]*",
    rf"^(?:for|in|under|at|with|on|near|within) (?!{_PLAIN_OPENERS})[a-z -]+(?=,| we\b)",
    r"(?:holds|valid|true) (?:only )?(?:on|in|for|near|over|within) (?![a-z ]*§|all|every|any)[a-z ]*¤?",
    r"by (?:the |our )?(?:assumptions?|hypothes[ie]s|construction)",
)
_CITES = cues.any_of(
    r"(?:by|from|using) (?:lemma|theorem|proposition|corollary|claim|assumption|condition) (?:\d+|ref)",
    r"by (?:\( )?ref",
)
_SHIFTING = cues.any_of(
    r"(?:line|place|step) to (?:line|place|step)|(?:each|every|different) (?:occurrence|appearance)s?"
)
_OPENS_ABSURD = cues.any_of(r"suppose|assume|sake|towards?|by|if")


class Cautions:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.absurd = self.warned = self.unplaced = False
        self.shifting: set[str] = set()
        """Constants whose value may change from line to line."""

    def mark(self, mark: Mark) -> None:
        """A heading, or the beginning or end of a block."""
        self.absurd = False
        self.warned = mark.kind == "heading" and bool(
            re.search(r"(?:false|bogus|fake|wrong|flawed) proof|fallac|(?:spot|find) the", mark.name)
        )
        self.unplaced = mark.kind == "begin" and bool(mark.refers) and mark.refers not in self.scope.labels

    def sentence(self, sentence: Spelled) -> None:
        text = sentence.outline
        self.absurd |= bool(cues.ABSURD.search(text) and _OPENS_ABSURD.search(text))
        if _SHIFTING.search(text) and "constant" in text:
            self.shifting |= {t.text[1:] for chain in sentence.chains for t in chain.tokens} & set("CcKAB")
        for found in _SUPPOSES.finditer(text):
            phrase = re.split(r" (?:[,;:.]|then)(?: |$)", text[found.start() :])[0]
            if "§" not in phrase and not ("¤" in phrase and sentence.has_worded_hypothesis):
                whole = re.sub(r" ?[§.].*", "", text[found.start() :])
                general = bool(_SIZES.search(whole))
                self.scope.add(Fact(Kind.WORDS, Tree("words", phrase), None, general=general))

    def qualify(self, step: Step, sentence: Spelled, later: Sequence[str]) -> None:
        """`later` are the next sentences."""
        text, equation = sentence.text, bool(step.tree and step.tree.text == "=")
        if self.warned or any(cues.FALSE.search(words) and "§" not in words for words in later):
            step.be_cautious(Caution.NEVER, "the text nearby calls something false")
        if cues.OTHER_ARITHMETIC.search(text) or self.scope.within("table", "exercise"):
            step.be_cautious(Caution.NEVER, "it may not be meant as a fact about real numbers")
        if step.tree and names(step.tree) & self.shifting:
            step.be_cautious(Caution.NEVER, "its constant may change from line to line")
        ending = [text, *(words for words in later[:1] if not re.search(r"\b(?:suppose|assume)\b", words))]
        ends_absurd = any(map(cues.ABSURD.search, ending))
        if self.absurd or ends_absurd:
            algebra = equation and not (ends_absurd and step is step.chain[-1])
            step.be_cautious(
                Caution.STRONG_EVIDENCE if algebra else Caution.NEVER, "it is part of a proof by contradiction"
            )
        if found := cues.APPROXIMATE.search(text):
            step.be_cautious(Caution.NUMBERS_ONLY, f"the sentence says {_quoted(found[0])}")
        if not equation and (found := cues.HEDGE.search(text)):
            step.be_cautious(Caution.STRONG_EVIDENCE, f"the sentence says {_quoted(found[0])}")
        if self.unplaced and not equation:
            step.be_cautious(Caution.STRONG_EVIDENCE, "the theorem that this proof belongs to was not found")
        step.universal = bool(cues.UNIVERSAL.search(text))
        if words := self._reservation(step, sentence):
            step.reservation = f"it may rest on {_quoted(words)}, which was not read"

    def _reservation(self, step: Step, sentence: Spelled) -> str:
        found = _RESTRICTS.search(sentence.outline)
        if found and not ("¤" in found[0] and sentence.has_worded_hypothesis):
            return found[0]
        if step is step.chain[0] and (found := _CITES.search(sentence.outline)):
            return found[0]
        supposed = (f for f in reversed(step.facts) if f.kind is Kind.WORDS and not f.stale)
        return next((f.tree.text for f in supposed if f.general or step.now - f.born <= NEARBY), "")


def _quoted(words: str) -> str:
    return '"' + " ".join(re.sub(r" ?§.*", "", words).replace(" - ", "-").replace("¤", "...").split()[:12]) + '"'
