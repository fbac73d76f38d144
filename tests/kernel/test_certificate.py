"""Certificates as JSON: they read back as they were, and no damage makes one prove something else."""

import json
from random import Random

import pytest

from lemmacheck.errors import Rejected
from lemmacheck.kernel.certificate import Tables, Writer
from lemmacheck.kernel.proof import Proof, verify
from lemmacheck.library import index
from lemmacheck.syntax.sorts import INT
from lemmacheck.syntax.terms import var
from tests.kernel.language import S, assume, no_lemmas, refused, term, terms


def reread(writer):
    return Tables(*json.loads(json.dumps([writer.terms, writer.steps])))


@pytest.mark.parametrize("notes", [True, False])
def test_a_proof_reads_back(notes):
    leaf = assume("sum(half(j)*u[j] for j in 1..n) < -2/3 + E[X(s) for s ~ mu] or s = w")
    leaf.note = ("since", term("x"))
    inner = Proof("instantiate", [leaf], ((S, INT),), (tuple(terms("n; 2")),))
    top = Proof("chain", [inner, inner, leaf], inner.formula)
    writer = Writer(notes) if not notes else Writer()
    assert [writer.proof(inner), writer.proof(top), writer.proof(leaf)] == [1, 2, 0]
    assert len(writer.terms) == len({json.dumps(entry) for entry in writer.terms})
    first, _, last = reread(writer).steps
    assert (last.formula, last.assumptions) == (top.formula, top.assumptions)
    assert first.note == (leaf.note if notes else ())


def test_a_binder_keeps_its_name():
    entries = [["bound", 0, "Space9"], ["lam", 0, "Space9", "mine"], ["lam", 0, "Space9", "other"]]
    assert Tables(entries, []).terms[2].hint == "mine"


ONE, X, P = ["num", "1", "1"], ["var", "x", "Real"], ["var", "p", "Bool"]


@pytest.mark.parametrize(
    "entries",
    [
        [["num", "1", "0"]],
        [["num", "0.5", "1"]],
        [["add", 0, 0]],
        [ONE, ["add", 0]],
        [ONE, P, ["add", 0, 1]],
        [ONE, ["system", 0]],
        [["var", "x", ["->", "Real"]]],
        [["bound", -1, "Real"]],
        [["bound", 0, "Int"], ["lam", 0, "Real", "x"]],
        [X, ["call", ["c", 0, 0], []]],
        [X, ["call", ["f", 0, 0, 0, 0], [], 0, 0]],
        [["var", "s", "S"], ["eq", 0, 0], ["lam", 1, "S", "s"], ["call", ["c", 0, 2], []]],
        [P, ["forall", ["S"], 0]],
        [X, *(["add", k, k] for k in range(40))],
        [None],
    ],
)
def test_damaged_terms(entries):
    with pytest.raises(Rejected, match="damaged at term"):
        Tables(entries, [])


@pytest.mark.parametrize(
    "step",
    [
        ["admit", [], [0], []],
        ["chain", [1], [0], []],
        ["chain", [0], [7], []],
        ["chain", [], [0], []],
        ["assume", [], [0.5], []],
        ["assume", [], ["p"], []],
        ["smt", [], [0], []],
        ["ring", [], [0, 0], []],
        ["lemma", [], [0], []],
        ["assume", [], [0]],
    ],
)
def test_damaged_steps(step):
    with pytest.raises(Rejected, match="damaged at step 1"):
        Tables([P], [["assume", [], [0], []], step])


def test_a_definition_cannot_pass_for_a_notion():
    forged = Tables([["true"], ["call", ["false", 0, 0], []]], [["unfold", [], [1], []]]).steps[0]
    assert verify(forged, no_lemmas).formula is not term("false iff true")


def test_a_definition_keeps_its_hidden_sorts():
    """Were `c := all(s = w for s, w in S)` one constant for every `S`, it would be both true and false."""
    c = ["call", ["c", 0, 6], ["S"]]
    body = [["bound", 0, "S"], ["bound", 1, "S"], ["eq", 0, 1], ["lam", 2, "S", "s"], ["forall", ["S"], 3]]
    call = Tables([*body, ["lam", 4, "S", "w"], ["forall", ["S"], 5], c], []).terms[-1]
    changed = Proof("instantiate", [Proof("unfold", [], call)], ((S, INT),), ()).formula
    assert changed.args[0] is not call and var("s", INT) not in changed.free


def _corruptions(entries, steps, random):
    """Changes of meaning, each in place: a numeral, a relation, or the premises of a step."""
    for entry in random.sample(entries, len(entries)):
        if entry[0] == "num":
            yield entry, 1, str(int(entry[1]) + 1)
        elif entry[0] in ("le", "eq", "add"):
            yield entry, 0, {"le": "lt", "eq": "lt", "add": "mul"}[entry[0]]
    yield from ((step, 1, []) for step in steps if step[1])


def test_corrupted_library_proofs_are_refused():
    """A few changes leave a sound proof of the same lemma, as when a premise was not needed."""
    random, outcomes = Random(0), []
    names = sorted(name for name, line in index.stored().items() if len(line) < 1500 and b'"lemma"' not in line)
    for name in random.sample(names, 12):
        honest, (entries, steps) = index.proof_of(name), json.loads(index.stored()[name])[2:]
        corruptions = list(_corruptions(entries, steps, random))
        for holder, key, new in random.sample(corruptions, min(6, len(corruptions))):
            old, holder[key] = holder[key], new
            try:
                forged = Tables(entries, steps).steps[-1]
                verify(Proof("lemma", [], honest.formula, name), lambda _, proof=forged: proof)
                outcomes.append((name, holder[0]))
            except Rejected:
                outcomes.append(None)
            holder[key] = old
    assert outcomes.count(None) > 0.9 * len(outcomes), set(outcomes)


def test_no_library_proof_stands_for_another_lemma():
    first, second = list(index.stored())[:2]
    with refused("does not state"):
        verify(Proof("lemma", [], index.proof_of(first).formula, second), index.proof_of)
