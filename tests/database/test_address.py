"""$CHURN_DATABASE_URL, before anything is connected to."""

import sys
import traceback

import pytest

from churn_ml.database import connected
from churn_ml.database.address import Address
from churn_ml.errors import ChurnError


@pytest.fixture
def address(monkeypatch):
    def address(url):
        monkeypatch.setenv("CHURN_DATABASE_URL", url)
        return Address.from_environment()

    return address


@pytest.mark.parametrize(
    ("url", "extra"),
    [
        ("postgres://me:a:b%40c@db.example:5432/shop?sslmode=require\n", "postgres"),
        ("postgresql://me@[::1]:5432,other:5433/shop", "postgres"),
        ("postgresql:///shop?host=/var/run/postgresql", "postgres"),
        ("snowflake://me%40example.com:pw@org-account/shop?warehouse=w", "snowflake"),
        ("bigquery://my-project", "bigquery"),
    ],
)
def test_usual_forms_are_accepted(address, url, extra):
    assert address(url).extra == extra


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("", "is not set"),
        ("mysql://me:hunter2@host/shop", "must start with postgresql://"),
        ("host=db password=hunter2", "must start with postgresql://"),
        ("postgresql://me:hunter2", "is not of the form"),
        *((f"postgresql://me:12{sign}hunter2@host/shop", "@ as %40") for sign in "@/?#% "),
    ],
)
def test_a_url_that_a_driver_would_misread_is_refused_unprinted(address, url, message):
    with pytest.raises(ChurnError, match=message) as error:
        address(url)
    assert "hunter2" not in "".join(traceback.format_exception(error.value))


def test_secrets_are_struck_out_however_they_are_spelt(address):
    given = address("snowflake://me:p%40ss@account/shop?token=t0k%2B&privateKey=k3y&role=r")
    assert given.redacted(f"{given.url} p@ss t0k+") == (
        "snowflake://me:***@account/shop?token=***&privateKey=***&role=r *** ***"
    )
    assert "p%40ss" not in repr(given)


def test_a_missing_driver_names_its_extra(address, monkeypatch):
    address("postgresql:///shop")
    monkeypatch.delitem(sys.modules, "churn_ml.database.postgres", raising=False)
    monkeypatch.setitem(sys.modules, "adbc_driver_postgresql", None)
    with pytest.raises(ChurnError, match=r"pip install .*\[postgres\]"), connected():
        pass
