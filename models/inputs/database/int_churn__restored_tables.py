from typing import Any


class InstallError(Exception):
    """dbt prints it without a traceback, like the ChurnError that cannot be imported here."""

    __traceback__ = None


def model(dbt: Any, session: Any) -> Any:
    restoring = dbt.ref("churn", "int_churn__restoring")
    # This runs before int_churn__library has checked the install.
    try:
        from churn_ml.steps.stored_model import restore
    except ImportError as error:
        raise InstallError(
            f"churn_database_schema needs this version's churn_ml ({error}). Install it with your "
            "database's extra, as in: pip install './dbt_packages/churn[postgres]'"
        ) from None
    return restore(session, restoring)
