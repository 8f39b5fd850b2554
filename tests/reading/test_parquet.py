from datetime import datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from churn_ml.errors import ChurnError


def write(path, columns, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table(columns), path, **options)
    return str(path)


def test_int96_times_are_utc(read, tmp_path):
    columns = {
        "nested": [{"a": [1], "b": 2}],
        "customer_id": [1],
        "event_at": [datetime(2024, 3, 1, 2)],
    }
    old = write(tmp_path / "a.parquet", columns, use_deprecated_int96_timestamps=True)
    write(tmp_path / "b.parquet", columns)
    local = datetime(2024, 2, 29, 21)

    assert read(old, timezone="America/New_York")["event_at"] == [local]
    both = read(f"{tmp_path}/*.parquet", timezone="America/New_York")
    assert both["event_at"] == [local, datetime(2024, 3, 1, 2)]


def test_folders_are_columns_under_a_glob(read, tmp_path):
    first = write(tmp_path / "area=a%2Fb's/a.parquet", {"customer_id": [1], "file_index": [5]})
    write(
        tmp_path / "area=__HIVE_DEFAULT_PARTITION__/a.parquet",
        {"customer_id": [2], "file_index": [6]},
    )

    found = read(f"{tmp_path}/*/*.parquet", "churn_customers")
    assert found == {"customer_id": ["2", "1"], "file_index": [6, 5], "area": [None, "a/b's"]}
    assert "area" not in read(first, "churn_customers")


@pytest.mark.parametrize("name", ["event_at", "Event At"])
def test_a_folder_never_overrides_a_column(read, tmp_path, name):
    moment = datetime(2024, 3, 9, 14)
    folder = tmp_path / "event_at=2024-03-01/event_type=order"
    write(folder / "a.parquet", {"customer_id": [1], name: [moment]})

    found = read(f"{tmp_path}/**/*.parquet")
    assert found == {"customer_id": ["1"], "event_at": [moment], "event_type": ["order"]}


def test_a_bad_value_is_named_with_its_own_file(read, tmp_path):
    write(tmp_path / "a.parquet", {"churned": ["1", "0", "1"]})
    write(tmp_path / "b.parquet", {"churned": ["0", "perhaps"]})
    with pytest.raises(ChurnError, match=r"'perhaps' in row 2 of .*b\.parquet"):
        read(f"{tmp_path}/*.parquet", "churn_table")


def test_long_ids_that_one_file_holds_as_floats_are_refused(read, tmp_path):
    write(tmp_path / "a.parquet", {"customer_id": [2**60 + 1]})
    write(tmp_path / "b.parquet", {"customer_id": [float(2**60 + 1), None]})
    with pytest.raises(ChurnError, match=r"in row 1 of .*b\.parquet, .* rounded"):
        read(f"{tmp_path}/*.parquet", "churn_customers")
