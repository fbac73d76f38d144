"""How an audit grows with its document: `python -m benchmarks.documents`."""

import sys
import tempfile
from pathlib import Path
from random import Random

import click

from benchmarks.startup import measured

_PARAGRAPHS = (
    r"Let $x > {a}$. Then $(x + {b})^2 = x^2 + {b2}x + {bb} \ge {b2}x$.",
    r"Take $n = {a}$ and $h = 1/{b}$. This gives $$n h^2 = {a}/{bb} < {a}.$$",
    r"For $0 < p < 1$ we have \[ \log(1 + {a}p) \le {a}p < {a} + {b}. \]",
    r"The mean square is $\int_0^1 ({a}t)^2 \, dt = {aa}/3$, and hence $\sqrt{{{aa}/3}} \le {a}$.",
)


def book(steps: int) -> str:
    """Each paragraph has two steps, and numbers of its own, so that no answer can be reused."""
    random, lines = Random(0), []
    for k in range(steps // 2):
        a, b = k + 2, random.randint(2, 99)
        lines += [rf"\section{{Part {k}}}"] * (k % 10 == 0)
        lines.append(_PARAGRAPHS[k % 4].format(a=a, b=b, aa=a * a, bb=b * b, b2=2 * b))
    return "\n\n".join(lines)


@click.command()
@click.argument("sizes", nargs=-1, type=click.IntRange(2))
def main(sizes: tuple[int, ...]) -> None:
    """Audits generated books of so many steps, by default 500 and 5,000."""
    with tempfile.TemporaryDirectory() as folder:
        for size in sizes or (500, 5000):
            (path := Path(folder, "book.tex")).write_text(book(size), "utf-8")
            seconds, memory = measured([sys.executable, "-m", "lemmacheck", "audit", str(path)])
            click.echo(f"{size} steps: {seconds:.1f} s, peak {memory:.0f} MB")


if __name__ == "__main__":
    main()
