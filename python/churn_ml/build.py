"""Runs `dbt build` with the given arguments, and shows only its progress and churn's own lines.

dbt's full log is in logs/dbt.log, as ever.
"""

import sys
import time
from pathlib import Path
from threading import Lock
from typing import Any, TextIO

from dbt.cli.main import dbtRunner, dbtRunnerResult
from dbt.flags import get_flags

# The model with which each stage begins. A labelled table, or a scoring-only build, lacks some.
STAGES = {
    "int_churn__library": "Reading the inputs",
    "int_churn__row_counts": "Checking the data",
    "int_churn__cohort": "Building labels and features",
    "int_churn__feature_descriptions": "Looking for leaks",
    "int_churn__models": "Training and testing",
    "int_churn__live_scores": "Scoring, and making the list",
    "churn_published": "Publishing",
}
OWN_EVENTS = ("JinjaLogInfo", "Note")
INDENT = " " * 7
CLEAR_LINE = "\r\x1b[K"


class Console:
    """Takes dbt's events, from any thread. A terminal also gets a count that updates in place."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self._lock, self._start = stream, Lock(), time.monotonic()
        self._stages_to_come = list(STAGES)
        self._done = self._total = 0
        self.refusals: list[str] = []

    def __call__(self, event: Any) -> None:
        name, level, message = event.info.name, event.info.level, event.info.msg
        with self._lock:
            if name == "LogStartLine":
                self._enter(event.data.node_info.node_name)
            elif name == "NodeFinished":
                self._done += 1
                self._show_count()
            elif name == "ConcurrencyLine":
                self._total = event.data.node_count
            elif name in OWN_EVENTS and message.startswith("Error: "):
                self.refusals.append(message)
            elif level == "warn" or (level == "info" and name in OWN_EVENTS):
                self.say(INDENT * bool(self._stages_to_come) + message)

    def announce(self, stage: str) -> None:
        minutes, seconds = divmod(round(time.monotonic() - self._start), 60)
        self.say(f"{minutes:2}:{seconds:02}  {stage}")

    def say(self, line: str) -> None:
        self._stream.write(f"{CLEAR_LINE * self._stream.isatty()}{line}\n")
        self._show_count()

    def close(self) -> None:
        self._total = 0
        self._stream.write(CLEAR_LINE * self._stream.isatty())

    def _enter(self, model: str) -> None:
        if model in self._stages_to_come:
            del self._stages_to_come[: self._stages_to_come.index(model) + 1]
            self.announce(STAGES[model])

    def _show_count(self) -> None:
        if self._total and self._stream.isatty():
            self._stream.write(f"{CLEAR_LINE}{INDENT}step {self._done} of {self._total}")
        self._stream.flush()


def failures(outcome: dbtRunnerResult, refusals: list[str]) -> list[str]:
    """A gate's failed test only repeats what the gate has said."""
    if outcome.exception:
        return [*refusals, str(outcome.exception) or type(outcome.exception).__name__]
    failed = (it for it in getattr(outcome.result, "results", []) if it.status in ("error", "fail"))
    return refusals + [
        it.message if it.status == "error" else f"The test {it.node.name} failed. {it.message}"
        for it in failed
        if not (refusals and "has_no_errors" in it.node.name)
    ]


def main(arguments: list[str]) -> int:
    console = Console(sys.stdout)
    console.announce("Reading the project")
    outcome = dbtRunner(callbacks=[console]).invoke(["build", "--log-level", "none", *arguments])
    console.close()
    if outcome.success:
        return 0
    flags = get_flags()  # type: ignore[no-untyped-call]
    log = Path(getattr(flags, "LOG_PATH", None) or "logs", "dbt.log")
    console.say(f"\nThe build stopped. dbt's full log is in {log}\n")
    for failure in failures(outcome, console.refusals):
        console.say(failure)
    return 2 if outcome.exception else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
