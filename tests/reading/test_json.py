import gzip
import json

import pytest

from churn_ml.errors import ChurnError

CSV = (
    "customer_id,event_at,cart.total,event_type\n"
    "007,2024-01-31T23:30:00-05:00,19.99,café\n90071992547409931234,1706753100000,,\n"
)
RECORDS = [
    {
        "customer_id": "007",
        "event_at": "2024-01-31T23:30:00-05:00",
        "cart": {"total": 19.99, "it's/~": [1]},
        "event_type": "café",
    },
    {"event_at": 1706753100000, "customer_id": 90071992547409931234, "cart": None},
]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)
FORMS = {
    "lines": LINES,
    "windows lines with a blank one": LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "array": json.dumps(RECORDS),
    "indented array": json.dumps(RECORDS, indent=2, ensure_ascii=False),
    "indented objects": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "gzipped lines": gzip.compress(LINES.encode()),
    "gzipped array": gzip.compress(json.dumps(RECORDS).encode()),
    "an empty list for an empty object": LINES.replace("null", "[]"),
}
COLUMNS = {"amount": "cart.total"}


@pytest.mark.parametrize("form", FORMS)
def test_json_gives_the_result_of_the_csv(read, save, form):
    assert read(save(FORMS[form]), columns=COLUMNS) == read(save(CSV), columns=COLUMNS)


def test_a_file_of_a_glob_may_lack_a_field_or_be_empty(read, save, tmp_path):
    for number, text in enumerate([*LINES.splitlines(), "[]"]):
        save(text, f"{number}.json")
    assert read(f"{tmp_path}/*.json", columns=COLUMNS) == read(save(CSV), columns=COLUMNS)


def test_a_field_that_first_appears_late_is_read(read, save):
    path = save('{"churned": true}\n' * 30_000 + '{"churned": false, "a": {"b/c": {"d": 2}}}')
    assert read(path, "churn_table")["a.b/c.d"][-2:] == [None, 2]


def test_a_header_in_brackets_is_no_json(read, save):
    assert read(save("[age],churned\n30,1\n"), "churn_table")["[age]"] == [30]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (LINES[:-9], r"cannot be read as JSON.* line"),
        (json.dumps(RECORDS)[:-1], "cannot be read as JSON"),
        (LINES + "[1]", "not a JSON object"),
        (json.dumps({"data": RECORDS}), "records under 'data'"),
        ("[]", "holds no records"),
        (LINES.replace("1706753100000", '"soon"'), "'soon' in record 2 of"),
        (LINES.replace("total", "sum"), r"no column 'cart\.total'.*'cart\.sum'"),
    ],
    ids=lambda value: value[-20:],
)
def test_bad_json_is_refused_with_its_cause(read, save, content, message):
    with pytest.raises(ChurnError, match=message):
        read(save(content), columns=COLUMNS)


def test_a_required_field_may_be_respelled_in_a_later_file_but_not_renamed(read, save, tmp_path):
    save('{"customer_id": "a", "event_at": "2024-01-01"}', "1.json")
    save('{"customerId": "b", "event_at": "2024-01-02"}', "2.json")
    assert read(f"{tmp_path}/*.json")["customer_id"] == ["a", "b"]

    save('{"user": "c", "event_at": "2024-01-03"}', "3.json")
    with pytest.raises(ChurnError, match=r"3\.json has no column 'customer_id'"):
        read(f"{tmp_path}/*.json")
