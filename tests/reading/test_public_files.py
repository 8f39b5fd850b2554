"""Public data sets, exactly as they are distributed."""

import pytest


def test_the_original_cdnow_file_equals_the_clean_one(read, public_data):
    columns = {"event_at": "date", "amount": "dollar_value"}
    original = read(f"{public_data}/cdnow/CDNOW_master.txt", columns=columns)
    assert original["customer_id"][0] == "00001"
    original["customer_id"] = [id.lstrip("0") for id in original["customer_id"]]
    clean = read(f"{public_data}/cdnow/orders.parquet")
    assert sorted(zip(*original.values(), strict=True)) == sorted(zip(*clean.values(), strict=True))


@pytest.mark.parametrize(
    ("file", "label", "charges"),
    [
        ("Telco-Customer-Churn.csv", "Churn", "TotalCharges"),
        ("Telco_customer_churn.xlsx", "Churn Value", "Total Charges"),
    ],
)
def test_telco_charges_are_numbers_with_blanks(read, public_data, file, label, charges):
    table = read(f"{public_data}/telco/{file}", "churn_table", columns={"churned": label})
    assert (len(table["churned"]), sum(table["churned"])) == (7043, 1869)
    assert table[charges].count(None) == 11
    assert sum(filter(None, table[charges])) == pytest.approx(16_056_168.7)
