"""What the macros can ask of Spark beyond SQL."""

import re
from typing import Any

from dbt.adapters.base import available
from dbt.adapters.churnspark.connections import ChurnSparkConnectionManager, Handle
from dbt.adapters.spark.impl import SparkAdapter
from dbt_common.exceptions import DbtRuntimeError
from pyspark.errors import PythonException

from churn_ml.errors import ChurnError
from churn_ml.spark.plans import names_read

# For long queries on few rows, where planning and compiling would take most of the time.
SMALL_DATA_SETTINGS = {
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.constraintPropagation.enabled": "false",
    "spark.sql.maxSinglePartitionBytes": str(2**62),
    "spark.sql.shuffle.partitions": "1",
}


class ChurnSparkAdapter(SparkAdapter):
    ConnectionManager = ChurnSparkConnectionManager

    def submit_python_job(self, parsed_model: dict[str, Any], compiled_code: str) -> Any:
        code = compile(compiled_code, parsed_model["original_file_path"], "exec")
        try:
            exec(code, {"__name__": parsed_model["name"], "spark": self._handle().session})
        except ChurnError as error:
            raise DbtRuntimeError(str(error)) from None
        except PythonException as error:
            # An executor's error arrives as the text of its traceback.
            ours = re.search(r"\.ChurnError: (.+)", str(error))
            raise DbtRuntimeError(ours[1] if ours else str(error)) from None
        return self.connections.get_response(None)

    def list_relations_without_caching(self, schema_relation: Any) -> list[Any]:
        """dbt-spark takes Spark's SCHEMA_NOT_FOUND for a failure, not for an empty schema."""
        if not self._handle().session.catalog.databaseExists(schema_relation.schema):
            return []
        return list(super().list_relations_without_caching(schema_relation))

    def drop_relation(self, relation: Any) -> None:
        """Also clears a killed build's unfinished write, which would block the table for good."""
        super().drop_relation(relation)
        session = self._handle().session
        java, state = session._jvm, session._jsparkSession.sessionState()
        name = state.sqlParser().parseTableIdentifier(relation.render())
        folder = java.org.apache.hadoop.fs.Path(state.catalog().defaultTablePath(name))
        unfinished = java.org.apache.hadoop.fs.Path(folder, "_temporary")
        unfinished.getFileSystem(session._jsc.hadoopConfiguration()).delete(unfinished, True)

    @available.parse_list
    def names_read(self, query: str) -> list[str]:
        return names_read(self._handle().session, query)

    @available.parse_none
    def hold_sample(self, name: str, query: str) -> None:
        """Runs a query with few rows now. The rest of this model reads them as `name`."""
        handle = self._handle()
        # The query itself may read a whole log, which must not pass through one task.
        handle.use_settings(handle.usual_settings(SMALL_DATA_SETTINGS))
        handle.session.sql(query).repartition(1).localCheckpoint().createOrReplaceTempView(name)
        handle.use_settings(SMALL_DATA_SETTINGS)

    def _handle(self) -> Handle:
        return self.connections.get_thread_connection().handle
