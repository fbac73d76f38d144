"""The decorators that tie a property test to the claims that it checks."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

from lemmacheck.errors import InputError
from lemmacheck.outline import Place, caller

MARK = "lemmacheck_mark"


class Mark(NamedTuple):
    ids: tuple[str, ...]
    is_control: bool
    place: Place
    test: Any
    """The function as its author wrote it: for a control, the one that fails."""


made: list[Mark] = []
"""Every mark so far, so that a test which no runner would find can be reported."""


def checks[Test: Callable[..., object]](*ids: str) -> Callable[[Test], Test]:
    """Makes a Hypothesis test, or a plain one, a property test of these claims and their parts. Put it outermost."""
    return _marking(ids, False, caller())


def control[Test: Callable[..., object]](*ids: str) -> Callable[[Test], Test]:
    """Like `checks`, for a wrong variant that must be caught: it passes only by failing with an `AssertionError`."""
    return _marking(ids, True, caller())


def mark_of(value: object) -> Mark | None:
    return vars(value).get(MARK) if isinstance(value, type(mark_of)) else None


def _marking[Test: Callable[..., object]](
    ids: tuple[str, ...], is_control: bool, place: Place
) -> Callable[[Test], Test]:
    name = "control" if is_control else "checks"
    if not ids or not all(isinstance(id, str) and id.strip() for id in ids):
        raise InputError(f'`{name}` takes the ids of claims, as in `@{name}("topic.claim")`')

    def decorate(test: Test) -> Test:
        import inspect

        if not inspect.isfunction(test) or inspect.iscoroutinefunction(test) or inspect.isgeneratorfunction(test):
            raise InputError(f"`{name}` goes on an ordinary function, not on {test!r}")
        if mark_of(test):
            raise InputError(f"`{test.__name__}` is marked twice; give all its claims to one `checks` or `control`")
        if hasattr(test, "hypothesis"):
            _make_repeatable(test, is_control)
        marked: Any = _inverted(test) if is_control else test
        made.append(Mark(ids, is_control, place, test))
        setattr(marked, MARK, made[-1])
        return marked  # type: ignore[no-any-return]

    return decorate


def _make_repeatable(test: Any, is_control: bool) -> None:
    """Removes what depends on the clock or on earlier runs. The author's other settings stand."""
    from hypothesis import HealthCheck, Phase, seed, settings

    # Hypothesis refuses a second `@settings` on one test, and has no public way to amend the first.
    own = test._hypothesis_internal_use_settings
    test._hypothesis_internal_use_settings = settings(
        own,
        deadline=None,
        database=None,
        report_multiple_bugs=False,
        print_blob=False,
        suppress_health_check=[*own.suppress_health_check, HealthCheck.too_slow],
        phases=[Phase.explicit, Phase.generate] + [Phase.shrink] * (Phase.shrink in own.phases and not is_control),
    )
    if test._hypothesis_internal_use_seed is None:
        seed(0)(test)


def _inverted(test: Callable[..., object]) -> Callable[..., None]:
    @functools.wraps(test)
    def inverted(*args: object, **kwargs: object) -> None:
        __tracebackhide__ = True
        try:
            test(*args, **kwargs)
        except AssertionError:
            return
        raise AssertionError("this control must fail, and no example caught its wrong variant")

    return inverted
