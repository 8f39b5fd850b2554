import pytest

from churn_ml.errors import ChurnError

AS_WRITTEN = {"ids": "as_written"}


@pytest.fixture
def read_files(read, save, tmp_path):
    """Read one file for each list of ids."""

    def read_files(*files, **settings):
        for day, ids in enumerate(files, start=1):
            save("customer_id,event_at\n" + "".join(f'"{id}",2024-01-0{day}\n' for id in ids))
        return read(f"{tmp_path}/*.csv", **settings)["customer_id"]

    return read_files


@pytest.mark.parametrize(
    "cells",
    [
        ["007", "7", "00017", "9007199254740993", "+141555510583", "12e45678", "'t Hart"],
        ["1.0", "1.1", "1"],
        ["guest-17", "Nan Li", "nullah", "ab", "AB"],
        [str(n) for n in range(50)],
        [str(4_000_000_000_000_000 + n) for n in range(200)],
    ],
)
def test_healthy_ids_stay_as_they_are(read_cells, cells):
    assert read_cells("customer_id", cells) == cells


@pytest.mark.parametrize("role", ["customer_id", "event_id"])
@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([" a\u00a0", " ", ""], ["a", None, None]),
        (["17850.0", "", "12.00", "12", "nan", "c1"], ["17850", None, "12", "12", None, "c1"]),
        (["'007", "'+4479", "007"], ["007", "+4479", "007"]),
    ],
)
def test_what_an_export_did_is_undone(read_cells, role, cells, expected):
    assert read_cells(role, cells) == expected


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("17850::double", "17850"),
        ("1e15::double", "1000000000000000"),
        ("'nan'::double", None),
        ("17850::decimal(20, 2)", "17850"),
        ("9007199254740993", "9007199254740993"),
        ("' 007 '", "007"),
    ],
)
def test_a_typed_id(read, session, value, expected):
    model = session.sql(f"select {value} as customer_id")
    assert read(model, "churn_do_not_contact") == {"customer_id": [expected]}


def test_stand_ins_are_no_ids(read_cells, caplog):
    cells = ["NULL", "NULL", "undefined", "None", "nan", "n/a", "NA", "#N/A", "Guest", "anonymous"]
    cells += ["-", "?", "\\N", "(not set)", "[object Object]", "-1", "0" * 32]
    cells += ["00000000-0000-0000-0000-000000000000"]
    assert read_cells("customer_id", [*cells, "a"]) == [*[None] * len(cells), "a"]
    assert "read as no id: 'NULL' (2), " in caplog.text
    assert read_cells("customer_id", cells, format=AS_WRITTEN) == cells


@pytest.mark.parametrize(
    ("id", "rows", "first_other"), [("0", 1, 50_000), ("0", 40, 1), ("999999", 2, 1)]
)
def test_a_number_stands_in_where_it_is_far_off_or_crowded(read_cells, id, rows, first_other):
    others = [str(first_other + n) for n in range(30)]
    assert read_cells("customer_id", [id] * rows + others) == [None] * rows + others


def test_no_opt_out_is_emptied_or_respelled(read, save):
    ids = ["NA", "guest", "'007", "12.0", "12"]
    assert read(save("\n".join(["customer_id", *ids])), "churn_do_not_contact") == {
        "customer_id": ids
    }


@pytest.mark.parametrize("role", ["customer_id", "event_id"])
@pytest.mark.parametrize(
    "id", ["5.10236E+12", "5,10236E+12", "5E+12", "9007199254740992.0", "1.2345678901234568e18"]
)
def test_a_rounded_id_is_shown(read_cells, role, id):
    with pytest.raises(ChurnError, match="ids: as_written") as error:
        read_cells(role, ["17", id])
    assert f"holds '{id}' in row 3 of" in str(error.value)


@pytest.mark.parametrize("value", ["9007199254740993::double", "20000001::float"])
def test_a_float_too_short_for_its_id_is_refused(read, session, value):
    with pytest.raises(ChurnError, match="rounded"):
        read(session.sql(f"select {value} as customer_id"), "churn_do_not_contact")


@pytest.mark.parametrize("form", ["5102{}0000000", "4111222233334{}000"])
def test_a_file_of_ids_filled_up_with_zeros_is_refused(read_files, form):
    whole = [form.format(n)[:-1] + "7" for n in range(10, 30)]
    with pytest.raises(ChurnError, match=r"file_2\.csv end in zeros, as does '\d+'"):
        read_files(whole, [form.format(n) for n in range(10, 30)])


@pytest.mark.parametrize("form", ["{}.0", "'{}"])
def test_one_file_of_floats_or_marked_text_is_put_right(read_files, form):
    ids = ["10583", "10584"]
    assert read_files(ids, [*map(form.format, ids), ""]) == [*ids, *ids, None]


@pytest.mark.parametrize(
    ("fuller", "plain"),
    [
        ("000{}", "{}"),
        ("+44{}", "44{}"),
        ("Ann{}@X.com", "ann{}@x.com"),
        ("aB{}", "AB{}"),
        ("f-{}", "f{}"),
        ("1,0{}", "10{}"),
    ],
)
def test_ids_that_change_form_between_files_are_refused(read_files, fuller, plain):
    files = [[form.format(n) for n in range(10, 20)] for form in (fuller, plain)]
    with pytest.raises(ChurnError, match=r"10 ids in .*file_2\.csv .* in .*file_1\.csv") as error:
        read_files(*files)
    assert f"{plain.format(10)!r} is {fuller.format(10)!r}" in str(error.value)
    assert len(set(read_files(format=AS_WRITTEN))) == 20


def test_ids_in_which_case_matters_are_no_change_of_form(read_files):
    files = [
        [f"{letters}{n}" for n in range(10) for letters in pair]
        for pair in (["aB", "ab"], ["Ab", "AB"])
    ]
    assert len(set(read_files(*files))) == 40
