"""Exporting certificates, and asking cvc5 about their z3 steps."""

from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import Any

from lemmacheck.errors import InputError
from lemmacheck.run import workers
from lemmacheck.run.pool import Pool

STEP_SECONDS = 2.0


def exported(certificate: str, used: Mapping[str, str], timeout: float) -> str:
    return str(workers.run("lemmacheck.run.exchange:export", certificate, used, seconds=timeout)) + "\n"


def require_cvc5() -> None:
    if not find_spec("cvc5"):
        raise InputError("`--recheck` needs cvc5: pip install cvc5")


def _steps(certificate: str, used: Mapping[str, str], timeout: float) -> list[str]:
    whole = exported(certificate, used, timeout)
    return list(workers.run("lemmacheck.run.exchange:obligations", whole, seconds=timeout))


def _opinion(script: str) -> str:
    try:
        return str(
            workers.run("lemmacheck.run.exchange:second_opinion", script, STEP_SECONDS, seconds=STEP_SECONDS + 1)
        )
    except workers.Interrupted:
        return "unknown"


def opinions(certificates: Sequence[tuple[str, Mapping[str, str]]], pool: Pool, timeout: float) -> list[dict[str, Any]]:
    """For each accepted certificate, given with those that it uses: how cvc5 judged the z3 steps, its lemmas' too.

    Only a model of a step is an objection, and `disputed` lists those scripts. Giving up says nothing.
    """
    steps = [future.result() for future in [pool.executor.submit(_steps, *pair, timeout) for pair in certificates]]
    scripts = list(dict.fromkeys(script for own in steps for script in own))
    answers = dict(zip(scripts, pool.executor.map(_opinion, scripts)))
    return [
        {
            "steps": len(own),
            "confirmed": sum(answers[script] == "unsat" for script in own),
            "disputed": [script for script in own if answers[script] == "sat"],
        }
        for own in steps
    ]
