"""A table without ids is numbered in the order of its files, whatever the host's settings."""

import pytest
import xlsxwriter

from churn_ml.errors import ChurnError

ROWS = 300_000


def keeps_order(session):
    return session.sql("select current_setting('preserve_insertion_order')").fetchall()[0][0]


@pytest.mark.parametrize("format", ["csv", "json", "parquet, row_group_size 5000"])
def test_rows_are_numbered_in_file_order(read, session, tmp_path, format):
    for part in (1, 0):
        session.execute(f"""
            copy (
                select n % 2 as churned, n, repeat('x', 60) as note
                from range({part * ROWS + 1}, {(part + 1) * ROWS + 1}) as numbers (n)
            ) to '{tmp_path}/part_{part}' (format {format})
        """)
    session.execute("set global preserve_insertion_order = false; set threads = 8")

    table = read(f"{tmp_path}/part_*", "churn_table")
    assert table["churn_row_number"] == table["n"]
    assert (len(table["n"]), str(session.table("stored").types[-1])) == (2 * ROWS, "BIGINT")
    assert not keeps_order(session)


def test_a_workbook_is_numbered_and_keeps_a_namesake(read, session, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "table.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate([["churned", "churn_row_number"], [1, 9], [0, 8]]):
            sheet.write_row(number, 0, row)
    table = read(f"{tmp_path}/table.xlsx", "churn_table")
    assert (table["churn_row_number"], table["churn_row_number_2"]) == ([1, 2], [9, 8])


@pytest.mark.parametrize("scope", ["global", "session"])
def test_a_refusal_leaves_the_setting_as_it_was(read, session, save, scope):
    session.execute(f"set {scope} preserve_insertion_order = false")
    with pytest.raises(ChurnError):
        read(save("churned\nperhaps\n"), "churn_table")
    assert not keeps_order(session)


@pytest.mark.parametrize("ages", ["[30, null, 20]", "[null, 20, 30]"])
def test_a_model_is_numbered_by_its_content(read, session, ages):
    model = session.sql(f"select age = 20 as churned, age from unnest({ages}) as ages (age)")
    table = read(model, "churn_table")
    assert dict(zip(table["churn_row_number"], table["age"], strict=True)) == {
        1: 20,
        2: 30,
        3: None,
    }
