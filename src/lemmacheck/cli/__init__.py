"""The command line."""

import sys

from lemmacheck.run import workers


def main() -> None:
    # A worker takes longer to load than everything here, so it starts first.
    if sys.argv[1:2] in (["prove"], ["sharpen"], ["check"], ["show"], ["audit"], ["export"], ["replay"]):
        workers.start()
    from lemmacheck.cli.group import lemmacheck

    lemmacheck(prog_name="lemmacheck")
