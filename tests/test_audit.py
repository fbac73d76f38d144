import json

import pytest

SLIP = r"""Let $M > 0$ and $h > 0$. Then
\begin{align*}
\left(\frac{M h^2}{2}\right)^2 &= \frac{M}{4} h^4 \\
&\le M h^4 .
\end{align*}
"""


def audited(folder, text, name="note.tex", status=0):
    (folder.path / name).write_bytes(text.encode())
    return folder.json("audit", name, "--timeout", 6, status=status)["findings"]


def verdicts(findings):
    return [(found["line"], found["verdict"]) for found in findings]


def test_a_slip_is_placed_with_its_witness_assumptions_and_repair(folder):
    slip, step = audited(folder, SLIP, status=1)
    assert verdicts([slip, step]) == [(3, "refuted"), (4, "proved")]
    assert slip["witness"] == {"M": "2", "h": "1"} and "M^2" in slip["repair"]["claim"]
    assert {(a["text"], a["line"]) for a in slip["assumed"]} == {("M > 0", 1), ("h > 0", 1)}
    assert slip["conclusion"]["verdict"] == "refuted"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("windows.tex", "\ufeff" + SLIP.replace("\n", "\r\n")),
        ("pasted.tex", SLIP.replace(r"\le ", "≤ ").replace("h^2", "h²").replace("Then", "Voilà, then")),
        ("macros.tex", r"\newcommand{\sq}[1]{#1^2}" + SLIP.replace("h^2", r"\sq{h}")),
        ("note.md", SLIP.replace(r"\begin{align*}", r"$$\begin{aligned}").replace(r"\end{align*}", r"\end{aligned}$$")),
    ],
)
def test_other_ways_to_save_it_change_nothing(folder, name, text):
    assert verdicts(audited(folder, text, name, status=1)) == [(3, "refuted"), (4, "proved")]


def test_a_notebook_gives_the_cell_and_the_line_of_the_file(folder):
    cells = [
        {"cell_type": "code", "source": ["$1 + 1 = 3$"]},
        {"cell_type": "markdown", "source": SLIP.splitlines(True)},
    ]
    text = json.dumps({"cells": cells}, indent=1)
    slip, _ = audited(folder, text, "note.ipynb", status=1)
    assert slip["cell"] == 2 and "{M}{4}" in text.splitlines()[slip["line"] - 1]


@pytest.mark.parametrize(
    "text",
    [
        r"Define $f(x) = x^2 + 1$.",
        r"We solve $x^2 = 2x + 3$ for $x$.",
        r"It is false that $(a + b)^2 = a^2 + b^2$.",
        r"Suppose that $x \le x^2$.",
        r"For small enough $\delta > 0$ we get $\delta^2 \le \delta$.",
        r"% $2^3 = 6$" "\nNothing is claimed.",
        r"Therefore $2^3 = 6$. % lemmacheck: skip",
    ],
)
def test_no_false_alarm(folder, text):
    assert not [found for found in audited(folder, text) if found["verdict"] == "refuted"]


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (r"Thus $\sqrt{0.016} \approx 0.126$.", "proved"),
        (r"Thus $\sqrt{0.016} \approx 0.226$.", "refuted"),
        (r"Thus $61/300 = 0.20\overline{3}$.", "proved"),
        (r"Thus $\int_0^1 (x - 1/2)^2 \, dx = \frac{1}{6}$.", "refuted"),
        (r"For $n \ge 1$ we have $\sum_{k=1}^n k = n(n+1)/2$.", "proved"),
        (r"Let $m \ge 2$. The risk is $$r(d) \equiv m/d.$$ Hence $r(2m) = 1/2$.", "proved"),
        (r"Let $X$ be uniform on $[0,1]$. Within the left leaf, we have $E[X \mid X < 1/2] = 3/4$.", "refuted"),
    ],
)
def test_a_single_step(folder, text, verdict):
    assert [found["verdict"] for found in audited(folder, text, status=verdict == "refuted")] == [verdict]


def test_a_decimal_that_is_not_the_nearest_gets_a_remark(folder):
    (found,) = audited(folder, r"Thus $2\sqrt{2} \cdot 0.2236 \approx 0.6325$.")
    assert found["verdict"] == "proved" and "not the nearest" in found["remark"]


def test_strict_fails_on_what_is_not_proved(folder):
    assert audited(folder, r"Hence $R(g) \le 2 Q(g)$.")[0]["verdict"] == "unknown"
    folder.run("audit", "note.tex", "--strict", status=1)


def test_an_input_is_read_under_its_own_name(folder):
    folder.write("parts/one.tex", SLIP)
    slip, _ = audited(folder, "\\begin{document}\n\\input{parts/one}\n\\end{document}", status=1)
    assert (slip["file"], slip["line"]) == ("parts/one.tex", 3)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (r"\input{../outside}", "outside the project"),
        (r"\input{note}", "inputs itself"),
        (r"\def\loop{\loop\loop} $\loop = 1$", r"\loop"),
        ("% lemmacheck: skipp\nThus $1 < 2$.", "note.tex:1"),
    ],
)
def test_a_refusal_names_its_cause(folder, text, words):
    folder.write("note.tex", text)
    assert words in folder.run("audit", "note.tex", status=2).output


def test_a_tie_notices_a_change_on_either_side(folder):
    folder.write("pyproject.toml", "[tool.lemmacheck]\n")
    folder.write("proofs/a.py", 'lemma("a.square", "x*(1 - x) <= 1/4")')
    note = "% lemmacheck: claim a.square{}\nWe have $x(1 - x) \\le 1/{}$.\n"

    def tie(fingerprint, divisor, status):
        folder.write("note.tex", note.format(fingerprint, divisor))
        return folder.json("audit", "note.tex", "--catalogue", status=status)["ties"][0]

    fingerprint = tie("", 4, 1)["reason"][-10:-1]
    assert tie(fingerprint, 4, 0)["status"] == "held"
    assert tie(fingerprint, 3, 1)["status"] == "drifted"
    (folder.path / "proofs" / "a.py").unlink()
    folder.write("proofs/b.py", 'lemma("a.square", "x*(1 - x) <= 1/2")')
    assert tie(fingerprint, 4, 1)["status"] == "drifted"
