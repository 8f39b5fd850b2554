"""What the macros can ask of Spark beyond SQL."""

import re
from typing import Any

from dbt.adapters.base import available
from dbt.adapters.churnspark.connections import ChurnSparkConnectionManager
from dbt.adapters.spark.impl import SparkAdapter
from dbt_common.exceptions import DbtRuntimeError
from pyspark.errors import PythonException
from pyspark.sql import SparkSession

from churn_ml.errors import ChurnError
from churn_ml.spark.plans import names_read


class ChurnSparkAdapter(SparkAdapter):
    ConnectionManager = ChurnSparkConnectionManager

    def submit_python_job(self, parsed_model: dict[str, Any], compiled_code: str) -> Any:
        code = compile(compiled_code, parsed_model["original_file_path"], "exec")
        try:
            exec(code, {"__name__": parsed_model["name"], "spark": self._session()})
        except ChurnError as error:
            raise DbtRuntimeError(str(error)) from None
        except PythonException as error:
            # An executor's error arrives as the text of its traceback.
            ours = re.search(r"\.ChurnError: (.+)", str(error))
            raise DbtRuntimeError(ours[1] if ours else str(error)) from None
        return self.connections.get_response(None)

    @available.parse_list
    def names_read(self, query: str) -> list[str]:
        return names_read(self._session(), query)

    def _session(self) -> SparkSession:
        assert self.connections.get_thread_connection().handle  # Opens it.
        return SparkSession.builder.getOrCreate()
