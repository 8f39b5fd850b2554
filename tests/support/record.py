"""Runs in a process of its own, so it must be importable."""

import os
import signal

import pyarrow.parquet as pq

from churn_ml.record import Entry


def killed_while_adding(record, day, follows):
    def rows():
        yield from pq.read_table(record.entries()[0]).to_batches()
        os.kill(os.getpid(), signal.SIGKILL)

    record.commit(Entry(day, rows, "killed", "{}"), follows)
