"""Where a project keeps its proofs and property tests, and its settings in `[tool.lemmacheck]`."""

from pathlib import Path
from typing import Any, NamedTuple

from lemmacheck.errors import InputError
from lemmacheck.run.result import checked_timeout

DEFAULTS: dict[str, Any] = {"proofs": ["proofs"], "properties": ["properties"], "timeout": 60, "cache": ".lemmacheck"}


class Project(NamedTuple):
    root: Path
    proofs: list[Path]
    properties: list[Path]
    timeout: float
    cache: Path
    configured: bool

    @property
    def exists(self) -> bool:
        return self.configured or any(path.is_dir() for path in self.proofs)


def _settings(file: Path) -> dict[str, Any] | None:
    try:
        text = file.read_text("utf-8-sig") if file.is_file() else ""
        if "lemmacheck" not in text:
            return None
        import tomllib

        settings = tomllib.loads(text).get("tool", {}).get("lemmacheck")
    except (OSError, ValueError, AttributeError) as error:
        raise InputError(f"cannot read {file}: {error}") from None
    if not isinstance(settings, dict | None):
        raise InputError(f"{file}: `tool.lemmacheck` is a table of settings")
    return settings


def _project_at(root: Path) -> Project:
    file = root / "pyproject.toml"
    own = _settings(file)
    settings = DEFAULTS | (own or {})

    def paths(key: str) -> list[Path]:
        names = [settings[key]] if isinstance(settings[key], str) else settings[key]
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise InputError(f"`{key}` is a path or a list of paths, not {names!r}")
        if missing := [name for name in names if name not in DEFAULTS[key] and not (root / name).exists()]:
            raise InputError(f"`{key}` names {missing[0]}, which does not exist")
        return [(root / name).resolve() for name in names]

    try:
        if unknown := sorted(settings.keys() - DEFAULTS.keys()):
            raise InputError(f"there is no setting `{unknown[0]}`; there are {', '.join(DEFAULTS)}")
        if not isinstance(settings["cache"], str):
            raise InputError(f"`cache` is the path of a folder, not {settings['cache']!r}")
        timeout, cache = checked_timeout(settings["timeout"]), root / settings["cache"]
        return Project(root, paths("proofs"), paths("properties"), timeout, cache, own is not None)
    except InputError as error:
        raise InputError(f"{file}, [tool.lemmacheck]: {error}") from None


def find(start: Path) -> Project:
    """The nearest project at or above `start`, within its repository; or else an empty one in the current folder."""
    start = start.resolve()
    for folder in (start, *start.parents):
        if folder.is_dir() and (project := _project_at(folder)).exists:
            return project
        if (folder / ".git").exists():
            break
    return Project(Path.cwd(), [], [], DEFAULTS["timeout"], Path.cwd() / DEFAULTS["cache"], False)


def bundled() -> Project:
    """The catalogue that comes with lemmacheck: inside the installed package, or at the top of a checkout."""
    package = Path(__file__).resolve().parent.parent
    root = package / "bundled" if (package / "bundled").is_dir() else package.parent.parent
    return _project_at(root)._replace(cache=Path.cwd() / DEFAULTS["cache"])
