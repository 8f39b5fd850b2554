"""dbt-spark, with Python models run in the driver's own session rather than sent to Databricks."""

from dbt.adapters.base import AdapterPlugin
from dbt.include.churnspark import PACKAGE_PATH
from dbt_common.exceptions import DbtRuntimeError


class MissingExtraError(DbtRuntimeError, ImportError):
    """An ImportError too, since `dbt --version` imports every adapter and skips on no other."""


try:
    from dbt.adapters.churnspark.adapter import ChurnSparkAdapter
    from dbt.adapters.churnspark.connections import ChurnSparkCredentials
except ModuleNotFoundError as error:
    raise MissingExtraError(
        f"The Spark target needs the spark extra ({error}). Install it with: pip install '.[spark]'"
    ) from None

Plugin = AdapterPlugin(
    adapter=ChurnSparkAdapter,
    credentials=ChurnSparkCredentials,
    include_path=PACKAGE_PATH,
    dependencies=["spark"],
)
