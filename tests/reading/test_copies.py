import gzip

import pytest

from churn_ml.errors import ChurnError

HEADER = "customer_id,event_at,amount\n"
FIRST, SECOND = "1,2024-01-30 09:30:15,12.50\n", "2,2024-01-31 10:00:59,8.00\n"
COPIES = {
    "as it is": HEADER + FIRST + SECOND,
    "in another order": HEADER + SECOND + FIRST,
    "gzipped": gzip.compress((HEADER + FIRST + SECOND).encode()),
    "saved again": "amount;customer_id;event_at\r\n12,5;1;30.01.2024 09:30\r\n8;2;31.01.2024 10:00",
}


@pytest.mark.parametrize("form", COPIES)
def test_a_copy_is_refused_beside_its_original(read, save, tmp_path, form):
    save(HEADER + FIRST + SECOND, "orders.csv")
    save(COPIES[form], "orders (1).csv")
    with pytest.raises(ChurnError, match=r"orders \(1\)\.csv and .*orders\.csv hold the same 2"):
        read(f"{tmp_path}/*.csv")


def test_files_that_only_share_rows_or_a_length_are_no_copies(read, save, tmp_path):
    for rows in (
        "",
        "",
        FIRST + SECOND,
        FIRST + SECOND.replace("8.00", "8.01"),
        FIRST * 2,
        SECOND * 2,
    ):
        save(HEADER + rows)
    assert len(read(f"{tmp_path}/*.csv")["amount"]) == 8


def test_a_copy_of_the_opt_outs_does_no_harm(read, save, tmp_path):
    for _ in range(2):
        save("customer_id\n1\n2\n")
    assert set(read(f"{tmp_path}/*.csv", "churn_do_not_contact")["customer_id"]) == {"1", "2"}


def events(days, customers=range(10)):
    rows = (f"{id},2024-01-{day:02},{day}-{id}" for day in days for id in customers)
    return "\n".join(["customer_id,event_at,note", *rows])


def test_exports_that_overlap_are_refused(read, save, tmp_path):
    save(events(range(1, 21)), "first.csv")
    save(events(range(15, 31)), "second.csv")
    with pytest.raises(
        ChurnError, match=r"first\.csv and .*second\.csv .* 2024-01-15 to 2024-01-20"
    ):
        read(f"{tmp_path}/*.csv")
    assert len(read(f"{tmp_path}/*.csv", columns={"event_id": "note"})["event_id"]) == 360


@pytest.mark.parametrize(
    "other",
    [events(range(20, 31), range(30)), events(range(1, 21), range(15))],
    ids=["cut in mid-day", "another feed"],
)
def test_files_that_meet_or_run_side_by_side_do_not_overlap(read, save, tmp_path, other):
    save(events(range(1, 21), range(30)))
    save(other)
    assert len(read(f"{tmp_path}/*.csv")["customer_id"]) == 600 + other.count("\n")
