import pytest

from churn_ml.errors import ChurnError


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1234.5", " +1234.5 ", "1.2345E+03", "1,234.50", "1'234.5", "$1,234.50"], 1234.5),
        (["1234,5", "1.234,50 €", "1\u00a0234,5", "1 234,5"], 1234.5),
        (["EUR 1234.5", "1234.5 eur"], 1234.5),
        (["-12", "\u221212", "(12)", "12-", "-$12", "$-12.00", "($12)", "$ (12)"], -12),
        (["12.5%", ".125", "0,125", "1.25e-1"], 0.125),
        (["12,34,567", "1.234.567"], 1_234_567),
        (["", "NaN", "n/a", "NULL", "-"], None),
    ],
)
def test_a_written_number(read_cells, cells, expected):
    assert read_cells("amount", cells) == [expected] * len(cells)


@pytest.mark.parametrize(
    ("cells", "settings", "first"),
    [
        (["1.234"], {}, 1.234),
        (["$1,234"], {}, 1234),
        (["1,234", "0.5"], {}, 1234),
        (["1,234", "0,5"], {}, 1.234),
        (["1.234", "0,5"], {}, 1234),
        (["1,234"], {"decimal": "."}, 1234),
        (["1.234"], {"decimal": ","}, 1234),
    ],
)
def test_the_mark_comes_from_the_values_or_the_setting(read_cells, cells, settings, first):
    assert read_cells("amount", cells, format=settings)[0] == first


def test_another_column_can_settle_the_mark(read, save):
    assert read(save("churned;value;rate\n1;1.234;0,5\n"), "churn_table")["value"] == [1234]


@pytest.mark.parametrize(
    ("cells", "separator"), [(["1,234"], ","), (["1.234"], ";"), (["1,234", "0,5", "0.5"], ",")]
)
def test_an_open_mark_names_the_setting(read_cells, cells, separator):
    with pytest.raises(ChurnError, match=r"row 2 .*churn_events_format: {decimal"):
        read_cells("amount", cells, separator=separator)


@pytest.mark.parametrize("cell", ["inf", "1e999", "about 5", "#DIV/0!", "1,2,3", "0x10"])
def test_a_bad_number_is_named(read_cells, cell):
    with pytest.raises(ChurnError) as error:
        read_cells("amount", ["1", cell])
    assert f"column 'amount' holds '{cell}' in row 3 of" in str(error.value)


def test_two_currencies_are_refused(read_cells):
    with pytest.raises(ChurnError, match=r"'€3' in row 4 .* one currency"):
        read_cells("amount", ["$1", "$2", "€3"])


def test_typed_numbers_are_finite(read, session):
    def values(*floats):
        model = session.sql(f"select 1 as churned, unnest({list(floats)})::float as value")
        return read(model, "churn_table")["value"]

    assert values("19.99", "nan") == [19.99, None]
    with pytest.raises(ChurnError, match="'inf' in row 2 of the model"):
        values("1", "inf")


@pytest.mark.parametrize("cell", ["1e305", "-1E+305", "1e999", "inf", "-Infinity", "9" * 40])
@pytest.mark.parametrize(
    ("name", "var", "columns"),
    [
        ("amount", "churn_events", {}),
        ("items", "churn_events", {"measures": ["items"]}),
    ],
)
def test_an_absurd_number_is_named(read_cells, cell, name, var, columns):
    with pytest.raises(ChurnError, match=rf"column '{name}' holds .* in row 3 of .*\.csv"):
        read_cells(name, ["1", cell, "2"], var, columns=columns)


def test_money_has_a_lower_limit_than_a_serial_number(read_cells):
    assert read_cells("sim", ["8944500102198304826"], "churn_table") == [8944500102198304826.0]
    assert read_cells("amount", ["9000000000000"]) == [9e12]
    with pytest.raises(ChurnError, match="too large to be real"):
        read_cells("amount", ["4111111111111111"])
