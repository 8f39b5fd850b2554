"""For databases that cannot load inside a transaction: rows wait in a table of their own."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import ClassVar
from uuid import uuid4

import pyarrow as pa

from churn_ml.database.connection import Connection
from churn_ml.database.tables import Addition, Change, Table
from churn_ml.errors import ChurnError

# The error with which a transaction's script says that its condition does not hold.
OVERTAKEN = "churn was overtaken"
MOST_TRIES = 3
# These databases have no lock to ask for. Each writer first updates this table's one row.
LOCK = Table("churn_lock", pa.schema({"turn": pa.int64()}), "Makes builds take turns to publish.")


class StagedConnection(Connection):
    needed_tables: ClassVar[list[Table]] = [LOCK]

    def apply(self, schema: str, plan: Callable[[], Change]) -> None:
        lock = self.own_table(schema, LOCK.name)
        self.execute(
            f"insert into {lock} select 0 from (select 1 as one) as seed "
            f"where not exists (select 1 from {lock})"
        )
        for _ in range(MOST_TRIES):
            [(turn,)] = self.rows(f"select max(turn) from {lock}")
            if self._apply_at(schema, int(turn), plan()):
                return
        raise ChurnError(
            f"Other builds keep publishing to {schema}, so this one did not. Run it again alone."
        )

    def _apply_at(self, schema: str, turn: int, change: Change) -> bool:
        """False, with nothing changed, if another build has taken that turn."""
        lock = self.own_table(schema, LOCK.name)
        locking = f"update {lock} set turn = turn + 1 where true"
        condition = f"(select max(turn) from {lock}) = {turn + 1}"
        with ExitStack() as stages:
            inserts = [stages.enter_context(self._staged(schema, it)) for it in change.additions]
            statements = [*self.deletions(schema, change), *inserts]
            try:
                # One script, so the server finishes it or rolls it back even if we are killed.
                self.execute(self._transaction_script(locking, condition, statements))
            except self.failures as error:
                if OVERTAKEN not in str(error):
                    raise
                return False
        return True

    @contextmanager
    def _staged(self, schema: str, addition: Addition) -> Iterator[str]:
        """Yields the statement that moves the rows into their table."""
        table, stage = addition.table, self.folded(f"churn_stage_{uuid4().hex}")
        values = ", ".join(
            f"cast({self.own_columns([it.name])} as {self.type_name(it.type)})"
            for it in table.schema
        )
        try:
            self._load(schema, stage, addition)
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
    def _transaction_script(self, locking: str, condition: str, statements: list[str]) -> str: ...
