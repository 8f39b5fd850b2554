import pytest

from churn_ml.errors import ChurnError


def test_names_stay_as_typed(read_cells):
    names = ["page:view", "page view", "Page View", "it's,[x]", "{{ x }}", "NA", "007"]
    assert read_cells("event_type", [*names, " ", "e\u0301"]) == [*names, None, "é"]


@pytest.mark.parametrize(
    ("cells", "label", "expected"),
    [
        (["1", "TRUE", " Yes", "1.0"], None, [True] * 4),
        (["0", "False", "no", "", "NA"], None, [False, False, False, None, None]),
        (["Left", "it's on", "", "left"], "Left", [True, False, None, True]),
        (["Yes", "No"], True, [True, False]),
        (["1", "0"], 0, [False, True]),
        (["1.0", "2.0"], 2, [False, True]),
    ],
)
def test_labels(read_cells, cells, label, expected):
    assert read_cells("churned", cells, "churn_table", positive_label=label) == expected


@pytest.mark.parametrize(
    ("cells", "label", "message"),
    [
        (["1", "Left"], None, "'Left' in row 3 .* Set churn_positive_label"),
        (["a", "b"], "c", "churn_positive_label is 'c'.* 'a', 'b'"),
        (["Churned", "Stayed", "churn"], "Churned", "'churn' beside .* may mean churn too"),
        ([*map(str, range(30))], 7, "over 20 labels"),
    ],
)
def test_labels_that_are_refused(read_cells, cells, label, message):
    with pytest.raises(ChurnError, match=message):
        read_cells("churned", cells, "churn_table", positive_label=label)


def test_the_labels_beside_the_positive_one_stayed(read_cells, caplog):
    cells = ["Left", "Not left", "New", "Not left", ""]
    churned = read_cells("churned", cells, "churn_table", positive_label="Left")
    assert churned == [True, False, False, False, None]
    assert "'Not left', 'New' count as stayed" in caplog.text


def test_the_positive_label_does_not_apply_to_retained(read, save):
    path = save("arm,retained\ncontrol,yes\noffer,0\n")
    assert read(path, "churn_experiment", positive_label=0)["retained"] == [True, False]


def test_splits(read_cells):
    splits = read_cells("split", ["Training", "val", "TEST", ""], "churn_table")
    assert splits == ["train", "validation", "test", None]
    with pytest.raises(ChurnError, match=r"'fold 1' in row 2 .* none of train"):
        read_cells("split", ["fold 1"], "churn_table")
