"""The company's database, through Apache Arrow's ADBC drivers. docs/database.md has the behaviour.

`connection` has what all databases share, and each has a module for the rest. `schema` keeps
churn's own tables.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from typing import TYPE_CHECKING

from churn_ml.database.address import Address
from churn_ml.errors import ChurnError

if TYPE_CHECKING:
    from churn_ml.database.connection import Connection


@contextmanager
def connected() -> Iterator[Connection]:
    """To the database at $CHURN_DATABASE_URL. No driver is imported until now."""
    address = Address.from_environment()
    try:
        module = import_module(f"{__name__}.{address.extra}")
    except ImportError as error:
        raise ChurnError(
            f"The driver for this database is not installed ({error}). Install it with: "
            f"pip install './dbt_packages/churn[{address.extra}]' "
            f"(in a clone of churn: .venv/bin/pip install --editable '.[{address.extra}]')"
        ) from None
    with closing(module.connect(address)) as connection:
        yield connection
