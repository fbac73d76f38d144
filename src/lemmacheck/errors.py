"""Every exception that lemmacheck raises on purpose."""


class LemmacheckError(Exception):
    """Base class. The message is complete and is shown to users without a traceback."""


class InputError(LemmacheckError, ValueError):
    """A statement, file or option that cannot be read."""

    @classmethod
    def at(cls, text: str, position: int, message: str) -> InputError:
        """An error that quotes the offending line of `text` with a caret under `position`."""
        start = text.rfind("\n", 0, position) + 1
        end = text.find("\n", position)
        end = len(text) if end < 0 else end
        left, right = max(start, position - 60), min(end, position + 60)
        before = ("..." if left > start else "") + text[left:position]
        line = before + text[position:right] + ("..." if right < end else "")
        shown = "".join(c if c.isprintable() else " " for c in line)
        return cls(f"{message}\n  {shown}\n  {' ' * len(before)}^")


class SortError(LemmacheckError):
    """A term was built from parts of the wrong sorts."""


class Rejected(LemmacheckError):
    """The kernel refused a step."""
