from datetime import datetime

import pytest


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1", " ", "NA", "n/a", "null", "NaN", "-", "0.5"], [1, *[None] * 6, 0.5]),
        (["$1,200.50", "$3"], [1200.5, 3]),
        (["2", "inf", "1e305", "#DIV/0!", "1e60"], [2, None, None, None, 1e60]),
        (["31/01/2024", "NA"], [datetime(2024, 1, 31), None]),
        (["TRUE", "False", ""], ["true", "false", None]),
        (["", " "], [None, None]),
    ],
)
def test_a_type_comes_from_all_values(read_cells, cells, expected):
    assert read_cells("other", cells, "churn_table") == expected


@pytest.mark.parametrize(
    "cells",
    [
        ["10001", "02134"],
        ["US", "NA"],
        ["NA"],
        ["$1", "€1"],
        ["1.2.10", "2.3.11"],
        ["20-45-77", "40-11-62"],
        ["2024_01"],
        ["1-5", "6-10"],
    ],
)
def test_codes_stay_text(read_cells, cells):
    assert read_cells("other", cells, "churn_table") == cells


def test_the_log_names_the_value_that_made_numbers_text(read_cells, caplog):
    assert read_cells("age", ["1", "2", "old"], "churn_table") == ["1", "2", "old"]
    assert "column 'age' holds 'old' in row 4" in caplog.text


def test_csv_parquet_and_a_model_agree(read, session, tmp_path):
    model = session.sql("""
        select true as churned, 7 as whole, 19.99::float as price, 'inf'::double as ratio,
            false as flag, date '2024-01-31' as day, timestamptz '2024-01-31 12:00:00+01' as seen,
            '12' as digits, '007' as code, null::varchar as nothing, [1, 2] as list
    """)
    model.to_csv(f"{tmp_path}/a.csv")
    model.to_parquet(f"{tmp_path}/a.parquet")
    for source in (model, f"{tmp_path}/a.csv", f"{tmp_path}/a.parquet"):
        assert [values[0] for values in read(source, "churn_table").values()] == [
            *(True, 7, 19.99, None, "false", datetime(2024, 1, 31), datetime(2024, 1, 31, 11)),
            *(12, "007", None, "[1, 2]", 1),
        ]
        assert set(map(str, session.table("stored").types[1:-1])) == {
            "DOUBLE",
            "TIMESTAMP",
            "VARCHAR",
        }
