"""However a file was saved, it gives the clean file's result or says what is wrong."""

import gzip
from datetime import datetime

import pytest

from churn_ml.errors import ChurnError

HEADER = "customer_id,event_at,amount,event_type\n"
FIRST = "007,2024-01-31,1234.5,café\n"
SECOND = "7,2024-02-01,-2,Bestätigung\n"
CLEAN = HEADER + FIRST + SECOND
EXPECTED = {
    "customer_id": ["007", "7"],
    "event_at": [datetime(2024, 1, 31), datetime(2024, 2, 1)],
    "amount": [1234.5, -2.0],
    "event_type": ["café", "Bestätigung"],
}
FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace("1234.5", "1.234,5"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "aligned by spaces": CLEAN.replace(",", "   ").replace("\n", " \n "),
    "space after separator": CLEAN.replace(",", ", ").replace("café", '"café"'),
    "sep line": "sep=^\n" + CLEAN.replace(",", "^"),
    "header in words": " Customer ID ,EVENT_AT,Amount ,eventType\n" + FIRST + SECOND,
    "title": "Orders, by day\n\n" + CLEAN,
    "comments": "# customer_id\n# a,b,c,d\n" + CLEAN,
    "groups above the header": "Who,When,What,\n" + CLEAN,
    "empty rows": HEADER + "---,---,---,---\n" + FIRST + "\n  \n,,,\n" + SECOND + ",,,\n\n",
    "trailing separators": HEADER + (FIRST + SECOND).replace("\n", ",\n"),
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "mixed line ends": HEADER + FIRST.replace("\n", "\r\n") + SECOND.rstrip(),
    "line break in header": '"a\nnote",' + HEADER + '"x\ny",' + FIRST + "," + SECOND,
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "cp1252": CLEAN.encode("cp1252"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "gzip": gzip.compress(CLEAN.encode(), mtime=0),
    "gzip of cp1252": gzip.compress(CLEAN.encode("cp1252"), mtime=0),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_saved_form_gives_the_clean_result(read, save, form):
    assert read(save(FORMS[form])) == EXPECTED


def test_settings_name_the_layout(read, save):
    path = save((HEADER + CLEAN).replace(",", "~").encode("cp850"))
    settings = {"separator": "~", "encoding": "cp850", "header_row": 2}
    assert read(path, format=settings) == EXPECTED


def test_empty_rows_are_counted_and_partly_empty_ones_kept(read, save, caplog):
    result = read(save("customer_id,event_at,note\n,,\n,2024-01-31,\n1,,\n,,x\n , ,\n"))
    assert result["customer_id"] == [None, "1", None]
    assert "skipped 2 empty rows" in caplog.text


def test_a_row_of_totals_needs_a_setting(read, save):
    path = save(CLEAN + "Total,,1232.5,\n")
    with pytest.raises(ChurnError, match=r"row 4 .* totals.*totals_row: skip"):
        read(path)
    assert read(path, format={"totals_row": "skip"}) == EXPECTED
    assert read(path, format={"totals_row": "keep"})["customer_id"] == ["007", "7", "Total"]


def test_a_value_that_spells_a_role_is_not_taken_for_the_header(read, save):
    with pytest.raises(ChurnError, match="columns found are 'user', 'status'"):
        read(save("user,status\n1,stayed\n2,churned\n"), "churn_table")


def test_a_title_that_spells_a_role_is_not_taken_for_the_header(read, save):
    assert read(save("Churned\nage,churned\n30,1\n"), "churn_table")["age"] == [30]


def test_a_list_of_ids_is_one_column(read, save):
    path = save("Customer ID\nAnn Lee\n007\n")
    assert read(path, "churn_do_not_contact") == {"customer_id": ["Ann Lee", "007"]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "8,2024-02-0", "row 4 .* has 2 cells where the header has 4"),
        (CLEAN + "8,2024-02-01,1,5,x\n", "row 4 .* has 5 cells where the header has 4"),
        (HEADER + '8,2024-02-01,1,"open\n' + FIRST, "row 2 .* quote that is not closed"),
        (HEADER + '8,2024-02-01,1,"a\nb"\n\n,,,\n9,2024-02-01,x,\n', "'x' in row 6 of"),
        ("", "has no header"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-12], "cannot be read"),
        (b"PAR1 and no more", "Parquet file cannot be read"),
        (b"PK\x03\x04 and no more", "cannot be read as a workbook"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "is not delimited text"),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else "bytes",
)
def test_a_broken_file_is_refused_with_its_cause(read, save, content, message):
    with pytest.raises(ChurnError, match=message):
        read(save(content))


def test_a_late_change_of_form_is_not_misread(read, save):
    content = HEADER + "17,2024-01-01,20,a\n" * 60_000 + '00017,31 Jan 2024,"1,019.99",é\n'
    last = [values[-1] for values in read(save(content)).values()]
    assert last == ["00017", datetime(2024, 1, 31), 1019.99, "é"]
    with pytest.raises(ChurnError, match=r"churn_events_format: {encoding"):
        read(save(content.encode("cp1252")))


def test_a_glob_lines_columns_up_by_name(read, save, tmp_path):
    save(HEADER + FIRST, "a.csv")
    save("Amount;event_type;event_at;customer_id\n-2;Bestätigung;2024-02-01;7\n", "b.csv")
    assert read(f"{tmp_path}/*.csv") == EXPECTED

    save(HEADER + FIRST + "8,soon,1,a\n", "c.csv")
    with pytest.raises(ChurnError, match=r"'soon' in row 3 of .*c\.csv"):
        read(f"{tmp_path}/*.csv")
    save("customer_id,event_at,event_type\n", "c.csv")
    with pytest.raises(ChurnError, match=r"c\.csv has the column 'amount'"):
        read(f"{tmp_path}/*.csv")


def test_parquet_files_may_differ_in_order_and_type(read, session, tmp_path):
    session.sql(
        "select 9007199254740993 as customer_id, timestamptz '2024-01-01 12:00:00+00' as event_at"
    ).to_parquet(f"{tmp_path}/a.parquet")
    session.sql("select date '2024-01-02' as event_at, 17850::double as customer_id").to_parquet(
        f"{tmp_path}/b.parquet"
    )
    assert read(f"{tmp_path}/*.parquet") == {
        "customer_id": ["9007199254740993", "17850"],
        "event_at": [datetime(2024, 1, 1, 12), datetime(2024, 1, 2)],
    }


def test_a_path_is_only_a_path(read, save):
    save(HEADER, "it's 1.csv")
    assert read(save(CLEAN, "it's [1].csv")) == EXPECTED


@pytest.mark.parametrize(
    ("source", "message"),
    [("s3://", "URLs are not read"), ("no/such/*.csv", "no file matches"), (".", "is a folder")],
)
def test_a_source_that_is_not_a_file_is_refused(read, source, message):
    with pytest.raises(ChurnError, match=message):
        read(source)


@pytest.mark.parametrize(
    "content", [HEADER + FIRST * 50_000, '{"customer_id": 1}\n' * 50_000], ids=["csv", "json"]
)
@pytest.mark.parametrize(
    "damage",
    [lambda it: it[:-8] + bytes(4) + it[-4:], lambda it: it[:-8], lambda it: it[:-100]],
    ids=["checksum", "no trailer", "cut short"],
)
def test_a_gzip_damaged_far_from_its_start_is_refused(read, save, content, damage):
    with pytest.raises(ChurnError, match=r"orders\.gz cannot be read"):
        read(save(damage(gzip.compress(content.encode())), "orders.gz"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_long_cell_is_read(read, save, encoding):
    note = "é, \n" * 50_000 + "."
    path = save(f'{HEADER}7,2024-01-01,1,"{note}"\n{FIRST}'.encode(encoding))
    assert read(path)["event_type"] == [note, "café"]


@pytest.mark.parametrize("rows_above", [0, 50_000])
def test_an_endless_line_is_refused(read, save, rows_above):
    path = save(HEADER + FIRST * rows_above + "7,2024-01-01,1," + "x" * 5_000_000, "orders.csv")
    with pytest.raises(ChurnError, match=rf"line {rows_above + 2} of .*orders\.csv .* limit"):
        read(path)
