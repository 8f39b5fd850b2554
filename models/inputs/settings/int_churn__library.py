from typing import Any

PACKAGE_VERSION = "0.1.0"


class InstallError(Exception):
    """dbt prints it without a traceback, like the ChurnError that cannot be imported here."""

    __traceback__ = None


def model(dbt: Any, session: Any) -> Any:
    dbt.config(materialized="churn_light_table")
    remedy = (
        f"The churn package needs churn_ml {PACKAGE_VERSION} in the environment that runs dbt. "
        "Install it with: pip install ./dbt_packages/churn (in a clone of churn: make build)"
    )
    try:
        from churn_ml import __version__
    except ImportError:
        raise InstallError(f"churn_ml is not installed. {remedy}") from None
    if __version__ != PACKAGE_VERSION:
        raise InstallError(f"churn_ml {__version__} is installed. {remedy}")
    try:
        import pyarrow

        # The readers start together, and two threads that import one package can deadlock.
        import churn_ml.steps.reading
        import churn_ml.steps.record
        import churn_ml.steps.stored_model  # noqa: F401
    except ImportError as error:
        raise InstallError(f"churn_ml is installed only in part ({error}). {remedy}") from None
    return pyarrow.table({"churn_version": [__version__]})
