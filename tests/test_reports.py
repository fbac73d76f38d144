import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from lemmacheck import prove
from lemmacheck.report import figures
from lemmacheck.report.mathml import typeset
from lemmacheck.run import workers

HOSTILE = "::error ##[error]<script>document.title='ran'</script>]]>\n::warning \x1b[2J%0A[a](b)"
CATALOGUE = f"""
square = lemma("square", "x^2 >= 0")
lemma("above", "2*(p - r)^2 <= kl(p, r)", given=["0 <= p <= 1", "0 < r < 1"], using=[square])
lemma({HOSTILE!r}, "(M*h^2/2)^2 <= M*h^4/4", given=["M > 0", "h > 0"], using=[square], title={HOSTILE!r})
lemma("open", "x^4 >= 0", open=True)
lemma("typo", {HOSTILE!r})
"""


@pytest.fixture
def checked(folder, monkeypatch):
    folder.write("proofs/a b,c.py", CATALOGUE)
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(folder.path.parent))
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary")
    return folder.run("check", "--junit", "r.xml", "--sarif", "r.sarif", "--html", "out/r.html", status=2)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("needs Chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


def test_the_files_for_ci(checked, folder):
    suite = ElementTree.parse("r.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors", "skipped")] == ["5", "1", "1", "1"]
    failure = suite.find("testcase/failure").text
    assert "M = 2, h = 1" in failure and "<script>" in failure and "]]>" in failure

    refuted, unreadable = json.loads(Path("r.sarif").read_text())["runs"][0]["results"]
    assert (refuted["ruleId"], unreadable["ruleId"]) == ("refuted", "unreadable")
    assert refuted["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": f"{folder.path.name}/proofs/a%20b%2Cc.py"},
        "region": {"startLine": 4},
    }

    commands = [line for line in checked.stdout.splitlines() if line.lstrip().startswith("::") or "##[" in line]
    assert [line.partition(",title")[0] for line in commands] == [
        f"::error file={folder.path.name}/proofs/a b%2Cc.py,line={line}" for line in (4, 6)
    ]
    assert "M = 2, h = 1" in commands[0] and "%250A" in commands[0] and "\x1b" not in checked.stdout

    table = re.search("<table>.*</table>", Path("summary").read_text(), re.DOTALL)[0]
    assert "M = 2, h = 1" in table and "<script>" not in table and "\n\n" not in table

    assert json.loads(folder.run("check", "--json", status=2).stdout)["claims"][2]["id"] == HOSTILE


def test_a_report_never_replaces_a_source_file(folder):
    source = folder.write("proofs/a.py", 'lemma("a", "x^2 >= 0")')
    assert "would be overwritten" in folder.run("check", "--html", source, status=2).stderr


def opened(browser, path, **options):
    page, trouble = browser.new_page(**options), []
    page.on("pageerror", trouble.append)
    page.on("request", lambda request: request.url.startswith("file:") or trouble.append(request.url))
    page.goto(Path(path).resolve().as_uri())
    assert not trouble and page.title() != "ran" and page.locator("script").count() == 1
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    return page


def test_the_page_in_a_browser(checked, browser):
    page = opened(browser, "out/r.html", viewport={"width": 360, "height": 700}, color_scheme="dark")
    assert "</script>]]>" in page.locator(".card.refuted .name").inner_text()
    assert page.locator(".card.refuted .plot circle:visible").count() == 2
    above, below = (
        page.locator(".card.refuted .claim mfrac").first.locator("> *").nth(k).bounding_box() for k in (0, 1)
    )
    assert above["y"] < below["y"]

    page.click("nav button[value=proved]")
    assert page.locator(".card:visible .name").all_inner_texts() == ["square", "above"]
    page.fill("nav input", "SQUARE")
    assert page.locator(".card:visible").count() == 1
    page.click(".graph [data-name=above]")
    assert page.locator(".card[open].proved .steps li:visible").count() > 3

    paper = "getComputedStyle(document.documentElement).backgroundColor"
    dark = page.evaluate(paper)
    page.emulate_media(color_scheme="light")
    assert page.evaluate(paper) == "rgb(255, 255, 255)" != dark


def test_an_audit_in_every_report(folder, browser):
    script = "<script>document.title='ran'</script> ]]>"
    chain = "\\begin{align}\nx &\\le x^2 \\\\\n  &\\le x^2 + 1\n\\end{align}"
    folder.write("paper.tex", f"{script}\n::error\n\nLet $x > 0$. Then\n{chain}\n")
    cells = [{"cell_type": "code", "source": "1"}, {"cell_type": "markdown", "source": ["Now\n", "$1 + 1 = 3$."]}]
    folder.write("notes.ipynb", json.dumps({"cells": cells}, indent=1))
    options = ("--github", "--junit", "r.xml", "--sarif", "r.sarif", "--html", "r.html")
    output = folder.run("audit", "paper.tex", "notes.ipynb", *options, status=1).stdout
    assert len(re.findall(r"(?m)^\s*::", output)) == 2 and "::error file=paper.tex,line=6," in output
    assert len(ElementTree.parse("r.xml").findall(".//failure")) == 2
    assert [result["ruleId"] for result in json.loads(Path("r.sarif").read_text())["runs"][0]["results"]] == [
        "refuted"
    ] * 2

    page = opened(browser, "r.html", viewport={"width": 360, "height": 700})
    assert script in page.locator(".document").first.inner_text()
    assert page.locator(".document a.refuted").all_inner_texts() == ["x &\\le x^2", "1 + 1 = 3"]
    assert page.locator(".plot").count() == 2
    page.click(".document a.proved")
    assert "x^2 + 1" in page.locator(".card[open].proved").inner_text()


def test_a_notebook_gets_the_same_card():
    html = prove("x <= x^2", "x > 0")._repr_html_()
    assert "<math" in html and '<circle class="dot' in html and "<script" not in html


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("a - (b - c)", "a−(b−c)"),
        ("(a*b)^2 >= -(c + d)", "(ab)2≥−(c+d)"),
        ("(-x)^2 != -x^2", "(−x)2≠−x2"),
        ("2*(1/2) + eta*2", "2⋅12+η⋅2"),
        ("sum(x[i] + 1 for i in 1..n)*y", "(∑i=1n(xi+1))y"),
        ("(a > 0 or b > 0) and not c > 0", "(a>0orb>0)andnot(c>0)"),
        ("x^((a + b)/(2*c))", "x(a+b)/(2c)"),
    ],
)
def test_typesetting_keeps_the_brackets_that_matter(text, read):
    assert "".join(ElementTree.fromstring(typeset(text).replace("<wbr>", "")).itertext()) == read


def plot(claim, given, witness, **sides):
    return workers.run("lemmacheck.run.plots:plot", claim, given, witness, sides, seconds=30)


def test_a_plot_follows_an_equation_among_the_hypotheses():
    sides = {"link": "n*h^2 <= 2", "left": "3", "relation": "<=", "right": "2"}
    curves = plot("n*h^2 <= 2", ["n >= 1", "h = n^(-1/4)"], {"n": "9", "h": "9^(-1/4)"}, **sides)
    assert curves["variable"] == "n" and curves["at"] == [9, pytest.approx(3), 2, "fails"]
    assert all(left == pytest.approx(n**0.5) for n, left, _, state in curves["rows"] if state != "outside")


@pytest.mark.parametrize(
    ("claim", "witness", "left", "relation", "right", "kind"),
    [
        ("n^2 <~ n", {"n": "t"}, "t^2", "<~", "t", "path"),
        ("x[1] >= 0", {"x": {"1": "-1"}}, "-1", ">=", "0", "bars"),
        ("x < x", {"x": "0"}, "0", "<", "0", "curves"),
        ("x < 10^-200", {"x": "10^-200"}, "1e-200", "<", "1e-200", "curves"),
        ("exp(x) < x", {"x": "10^5"}, "2.8e43429", "<", "100000", "curves"),
    ],
)
def test_every_kind_of_witness_is_drawn(claim, witness, left, relation, right, kind):
    numbers = plot(claim, [], witness, link=claim, left=left, relation=relation, right=right)
    assert numbers["kind"] == kind and len(figures.drawn(numbers)["x_ticks"]) > 1


def test_a_claim_stands_to_the_right_of_what_it_rests_on():
    big, small = figures.graphs({"c": ["a", "b"], "d": ["c", "a"], "f": ["e"], "alone": []})
    x = {node["name"]: node["x"] for node in big["nodes"]}
    assert x["a"] == x["b"] < x["c"] < x["d"] and len(big["edges"]) == 4 and len(small["nodes"]) == 2
