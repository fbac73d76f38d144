"""An audit from start to end."""

from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path

from lemmacheck.audit import ties
from lemmacheck.audit.context.reader import read_steps
from lemmacheck.audit.findings import Json, place_of, summary
from lemmacheck.audit.text.files import read_documents
from lemmacheck.audit.verdicts.judge import Judge
from lemmacheck.run import pool
from lemmacheck.run.result import checked_timeout

DEFAULT_TIMEOUT = 2.0


def audit(
    paths: Iterable[str | Path],
    *,
    timeout: float = DEFAULT_TIMEOUT,
    jobs: int | None = None,
    root: Path | None = None,
    catalogue: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Json:
    """The report that `lemmacheck audit --json` prints.

    `timeout` is the limit for each question put to the prover. Only with `catalogue` are the project's proofs loaded.
    """
    timeout, steps, passed_over, files, warnings = checked_timeout(timeout), [], [], list[str](), []
    for document in read_documents(map(Path, paths), root):
        own, others = read_steps(document.tokens)
        steps += own
        passed_over += [{**place_of(other.place), "text": other.text, "reason": other.reason} for other in others]
        files += map(str, document.files)
        warnings += document.warnings
    done = count(1)
    with pool.opened(jobs) as workers:
        judge = Judge(workers.executor, timeout)
        findings = list(judge.judged(steps, lambda: progress(next(done), len(steps))))
        tied = ties.checked(steps, findings, workers if catalogue else None)
    warnings += [f"{tie['file']}:{tie['line']}: {tie['reason']}" for tie in tied if tie["status"] == "unchecked"]
    report = {"findings": findings, "summary": summary(findings), "files": list(dict.fromkeys(files))}
    return report | {"passed_over": passed_over, "ties": tied, "warnings": warnings}
