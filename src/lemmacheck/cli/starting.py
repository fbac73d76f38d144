"""The command that starts a project."""

import json
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

import click

from lemmacheck.report.terminal import one_line
from lemmacheck.run import project

_STARTER = Path(__file__).resolve().parent.parent / "starter"
_WORKFLOW = ".github/workflows/lemmacheck.yml"
_VARIABLE = "${{ vars.LEMMACHECK_SOURCE }}"


def _installed_from() -> str | None:
    """The git URL and commit of this installation, if another machine could fetch it."""
    origin = json.loads(distribution("lemmacheck").read_text("direct_url.json") or "{}")
    if "vcs_info" not in origin or urlsplit(origin["url"]).scheme == "file":
        return None
    return f"{origin['vcs_info']['vcs']}+{origin['url']}@{origin['vcs_info']['commit_id']}"


def _files(bundled: bool, source: str) -> dict[str, str]:
    def starter(name: str) -> str:
        return (_STARTER / f"{name}.in").read_text("utf-8")

    files = {"proofs/bounds.py": starter("bounds.py"), "properties/test_bounds.py": starter("test_bounds.py")}
    if bundled:
        own = project.bundled()
        paths = sorted(path for folder in (*own.proofs, *own.properties) for path in folder.rglob("*.py"))
        files = {path.relative_to(own.root).as_posix(): path.read_text("utf-8") for path in paths}
    workflow = starter("workflow.yml").replace("@SOURCE@", json.dumps(source))
    return {**files, "pyproject.toml": starter("pyproject.toml"), _WORKFLOW: workflow}


@click.command()
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
@click.option("--bundled", is_flag=True, help="Copy the catalogue that comes with lemmacheck, not the small sample.")
@click.option("--source", metavar="URL", help="The git URL or path from which the workflow installs lemmacheck.")
def init(folder: Path, bundled: bool, source: str | None) -> None:
    """Start a project: proofs, a property test, settings and a GitHub workflow.

    No existing file is changed.
    """
    source = source or _installed_from()
    files = _files(bundled, source or _VARIABLE)
    written = []
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("x", encoding="utf-8", newline="\n") as file:
                file.write(text)
            written.append(name)
        except FileExistsError:
            pass
        except OSError:
            path.unlink(missing_ok=True)
            raise
        click.echo(one_line(f"{'wrote' if name in written else 'kept '} {path.as_posix()}"))
    if "pyproject.toml" not in written:
        click.echo("The defaults need no settings; any others go in pyproject.toml, under [tool.lemmacheck].")
    if _WORKFLOW in written and not source:
        click.echo("For the workflow, set the repository variable LEMMACHECK_SOURCE to lemmacheck's git+https URL.")
    click.echo("Next: lemmacheck check")
