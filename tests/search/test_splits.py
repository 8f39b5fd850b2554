import numpy as np
import pandas as pd
import pytest

from churn_ml.errors import ChurnError
from churn_ml.modeling.rows import in_split, labels
from churn_ml.search.finalists import as_challengers
from churn_ml.search.pipeline import SearchedModel
from churn_ml.search.samples import Sample
from churn_ml.search.splits import FoldKind, splits_of

GAP = pd.Timedelta(days=30)


def dated(rows, training_days):
    """Training rows spread over those days, and validation a gap after the last."""
    days = np.where(
        rows["split"] == "train", np.resize(training_days, len(rows)), max(training_days) + GAP.days
    )
    return rows.assign(snapshot_date=pd.Timestamp("2024-01-01") + pd.to_timedelta(days, unit="D"))


def test_a_table_has_three_stratified_folds_of_training_rows(rows):
    train = in_split(rows, "train")
    folds = splits_of(rows, 1, 10_000, None).folds
    assert sorted(pd.concat([scored for _, scored in folds]).index) == list(train.index)
    assert len(folds) == 3
    for fitted, scored in folds:
        assert sorted([*fitted.index, *scored.index]) == list(train.index)
        assert labels(scored).mean() == pytest.approx(labels(train).mean(), abs=0.005)


@pytest.mark.parametrize(
    ("training_days", "kind", "dates_scored"),
    [
        ([0, 28, 56, 84, 112, 140], FoldKind.FORWARD, 3),
        ([0, 28, 56, 84], FoldKind.FORWARD, 2),
        ([0, 30], FoldKind.FORWARD, 1),
        ([0, 29], FoldKind.INTO_VALIDATION, 1),
        ([0], FoldKind.INTO_VALIDATION, 1),
    ],
)
def test_events_fold_forward_with_the_label_gap(rows, training_days, kind, dates_scored):
    splits = splits_of(dated(rows, training_days), 1, 10_000, GAP.days)
    assert (splits.fold_kind, len(splits.folds)) == (kind, 3)
    for fitted, scored in splits.folds:
        assert fitted["snapshot_date"].max() + GAP <= scored["snapshot_date"].min()
        assert set(fitted["split"]) == {"train"}
    scored = pd.concat([scored for _, scored in splits.folds])
    assert scored.index.is_unique
    assert scored["snapshot_date"].nunique() == dates_scored
    assert not set(scored.index) & set(splits.validation.rows.index)


@pytest.mark.parametrize("training_days", [[0], [0, 30]])
def test_validation_rows_that_tuned_a_finalist_do_not_judge_it(rows, training_days):
    rows = dated(rows, training_days)
    splits, validation = splits_of(rows, 1, 10_000, GAP.days), in_split(rows, "validation")
    finalist = SearchedModel("logistic", {}, ["noise"], 1).record()
    finalist |= {"model_name": "tuned_full", "fold_kind": splits.fold_kind.value}
    judges = validation[as_challengers([finalist], validation).unseen]
    tuned_on = {row for _, scored in splits.folds for row in scored.index}
    assert set(judges.index) == set(validation.index) - tuned_on


@pytest.mark.parametrize("gap_days", [None, GAP.days])
def test_repeats_differ_are_seeded_and_never_hold_a_test_row(rows, gap_days):
    rows = dated(rows, [0, 30, 60])
    first, second, again = (splits_of(rows, repeat, 10_000, gap_days) for repeat in (1, 2, 2))
    assert set(first.train.rows.index) != set(second.train.rows.index)
    assert list(second.train.rows.index) == list(again.train.rows.index)
    used = second.train.joined(second.validation).rows
    assert used.index.is_unique
    assert "test" not in set(used["split"])


def test_too_few_churners_is_a_clear_error(rows):
    few = rows.assign(churned=rows.index < 5)
    with pytest.raises(ChurnError, match="set churn_search to fast"):
        splits_of(few, 1, 10_000, None)


@pytest.mark.parametrize(("churners", "kept"), [(50, 50), (500, 200), (5000, 500), (9950, 950)])
def test_a_sample_favours_the_rare_class_and_its_weights_undo_that(churners, kept):
    sample = Sample.draw(pd.DataFrame({"churned": np.arange(10_000) < churners}), 1000, seed=0)
    assert (len(sample.rows), sample.churned.sum()) == (1000, kept)
    assert np.average(sample.churned, weights=sample.weights) == pytest.approx(churners / 10_000)
