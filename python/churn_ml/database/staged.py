"""For databases that cannot load inside a transaction: rows wait in a table of their own."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import ClassVar
from uuid import uuid4

import pyarrow as pa

from churn_ml.database.connection import Connection
from churn_ml.database.tables import Addition, Change, Counted, Table

# The error with which a script stops if another build has taken its turn.
OVERTAKEN = "another build has published meanwhile"
MOST_TRIES = 3
# These databases have no lock to ask for. Each writer first updates this table's one row.
LOCK = Table("churn_lock", pa.schema({"turn": pa.int64()}), "Makes builds take turns to publish.")


class StagedConnection(Connection):
    needed_tables: ClassVar[list[Table]] = [LOCK]

    def apply(self, schema: str, plan: Callable[[], Change]) -> None:
        lock = self.own_table(schema, LOCK.name)
        self.execute(
            f"insert into {lock} select 0 from (select 1 as n) as one_row "
            f"where not exists (select 1 from {lock})"
        )
        locking = f"update {lock} set turn = turn + 1 where true"
        last_turn = f"select max(turn) from {lock}"
        for tries_left in reversed(range(MOST_TRIES)):
            [(turn,)], change = self.rows(last_turn), plan()
            with ExitStack() as stack:
                inserts = [stack.enter_context(self._staged(schema, it)) for it in change.additions]
                statements = [*self.deletions(schema, change), *inserts]
                script = self._transaction_script(
                    locking, f"({last_turn}) = {turn + 1}", statements
                )
                try:
                    # One script, so the server finishes it or rolls it back even if we are killed.
                    self.execute(script)
                    return
                except self.failures:
                    # If another build came first, plan again on what it left.
                    if not tries_left or self.rows(last_turn) == [(turn,)]:
                        raise

    @contextmanager
    def _staged(self, schema: str, addition: Addition) -> Iterator[str]:
        """Yields the statement that moves the rows into their table."""
        table, stage = addition.table, self.folded(f"churn_stage_{uuid4().hex}")
        values = ", ".join(
            f"cast({self.own_columns([it.name])} as {self.type_name(it.type)})"
            for it in table.schema
        )
        try:
            rows = Counted(addition.rows)
            self._load(schema, stage, Addition(table, rows))
            # Some versions of Snowflake's driver have lost rows without an error.
            if self.rows(f"select count(*) from {self.quoted(schema, stage)}") != [(rows.count,)]:
                raise OSError(f"the upload of {table.name} was cut short")
            yield (
                f"insert into {self.own_table(schema, table.name)} "
                f"({self.own_columns(table.schema.names)}) "
                f"select {values} from {self.quoted(schema, stage)}"
            )
        finally:
            with suppress(*self.failures):
                self.execute(f"drop table if exists {self.quoted(schema, stage)}")

    @abstractmethod
    def _load(self, schema: str, stage: str, addition: Addition) -> None:
        """Makes the table `stage`, such that it goes away by itself after a kill, and fills it."""

    @abstractmethod
    def _transaction_script(self, locking: str, condition: str, statements: list[str]) -> str:
        """Runs `locking`, fails unless `condition` then holds, and runs the rest, all or none."""
