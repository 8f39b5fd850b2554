"""The full search: eight families, tuning, selection by SHAP, and a second pass."""

from importlib.util import find_spec

from churn_ml.errors import ChurnError

if _missing := [name for name in ("optuna", "xgboost") if not find_spec(name)]:
    raise ChurnError(
        f"churn_search: full needs {', '.join(_missing)}. Install the search extra with: "
        "pip install './dbt_packages/churn[search]' (in a clone of churn: make build)"
    )
