"""Ties between a document's statements and a catalogue's claims.

That the two say the same is the author's word. A fingerprint of both records it, so a change to either is noticed.
"""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from lemmacheck.audit.context.comments import Comment
from lemmacheck.audit.context.facts import Kind, Step
from lemmacheck.audit.findings import Json, place_of
from lemmacheck.audit.trees import chosen, names, show
from lemmacheck.errors import InputError
from lemmacheck.outline import Lemma, Place, uses
from lemmacheck.run.pool import Pool

Tied = list[tuple[Step, Json]]


def _fingerprint(tied: Tied, lemmas: Sequence[Lemma]) -> str:
    """It covers the steps as written, the hypotheses in force on their names, and the claims with theirs."""
    parts = [text for lemma in lemmas for text in (lemma.claim, *lemma.given, lemma.expect)]
    for step, _ in tied:
        own = names(step.tree) if step.tree else set()
        stated = (f for f in step.facts if f.kind in (Kind.BOUND, Kind.DEFINITION, Kind.CONDITION) and not f.stale)
        parts += [step.text, *sorted(show(chosen(f.tree)) for f in stated if f.mentions & own and not f.doubtful)]
    return hashlib.sha256(ascii(["".join(part.split()) for part in parts]).encode()).hexdigest()[:8]


class _Catalogue:
    def __init__(self, folder: Path, pool: Pool) -> None:
        from lemmacheck.run import catalogue, project, runner

        found = project.find(folder)
        self.claims, self.runner = catalogue.load(found, tests=False), runner.Runner(found, pool)

    def status(self, comment: Comment, tied: Tied) -> tuple[str, str]:
        id, _, recorded = comment.argument.partition(" ")
        try:
            lemmas = self.claims.named(id)
        except InputError as error:
            return "failed", str(error)
        for outcome in self.runner.run(lemmas):
            if outcome.result.verdict != outcome.lemma.expect:
                return "failed", f"`{outcome.lemma.id}` is {outcome.result.verdict}, not {outcome.lemma.expect}"
        self._use([lemma for lemma in lemmas if lemma.expect == "proved"], tied)
        if recorded == (current := _fingerprint(tied, lemmas)):
            return "held", "neither the statement nor the claim has changed"
        cause = "the statement or the claim has changed" if recorded else "the tie has no fingerprint"
        return "drifted", f"{cause}; if the two agree, write `lemmacheck: claim {id} {current}`"

    def _use(self, lemmas: Sequence[Lemma], tied: Tied) -> None:
        """A step that the search left open may follow from the claims that it is tied to."""
        for found in (found for _, found in tied if lemmas and found["verdict"] == "unknown" and found["read_as"]):
            given = tuple(assumption["text"] for assumption in found["assumed"] if ":=" not in assumption["text"])
            step = Lemma("audited step", found["read_as"], given, uses(lemmas, Place()))
            if self.runner.run([step])[0].result.verdict == "proved":
                for key in ("reason", "holds_if", "repair"):
                    found.pop(key, None)
                found |= {"verdict": "proved", "remark": f"by {', '.join(lemma.id for lemma in lemmas)}"}


def checked(steps: Sequence[Step], findings: Sequence[Json], pool: Pool | None) -> list[Json]:
    """A catalogue is Python, so without a pool to check it in, it is not loaded. Findings may become `proved`."""
    by_comment = defaultdict[Comment, Tied](list)
    for step, found in zip(steps, findings):
        if step.tie:
            by_comment[step.tie].append((step, found))
    catalogues, ties = dict[Path, _Catalogue](), []
    for comment, tied in by_comment.items():
        id, folder = comment.argument.split()[0], Path(comment.place.source.file).parent
        status, reason = "unchecked", f"the tie to `{id}` was not checked; see --catalogue"
        if pool:
            catalogues[folder] = catalogues.get(folder) or _Catalogue(folder, pool)
            status, reason = catalogues[folder].status(comment, tied)
        ties.append({**place_of(comment.place), "id": id, "status": status, "reason": reason})
    return ties
