"""The stages of the full search. Each writes its models as text, for the next to refit."""

from collections.abc import Iterator
from dataclasses import asdict, fields
from typing import Any

import pyarrow as pa

from churn_ml.log import log
from churn_ml.modeling.rows import SEED
from churn_ml.search.comparison import Comparison, compare
from churn_ml.search.outcomes import Outcome, measure_each
from churn_ml.search.passes import Pass, run_pass
from churn_ml.search.pipeline import SearchedModel
from churn_ml.search.rankings import rank_features
from churn_ml.search.samples import Sample
from churn_ml.search.selection import select
from churn_ml.search.splits import MOST_HELD_OUT_ROWS, Splits, default_sample_rows, splits_of
from churn_ml.search.tuning import best
from churn_ml.steps.catalog import features_in_use
from churn_ml.steps.empty import returns
from churn_ml.steps.engine import Relation, ordered_rows, records
from churn_ml.steps.gates import refuse_if_failed

Record = dict[str, Any]

TEXT, NUMBER, WHOLE, FLAG = pa.string(), pa.float64(), pa.int32(), pa.bool_()
OUTCOME = {
    **{"repeat_number": WHOLE, "family": TEXT, "settings": TEXT, "features": TEXT},
    **{"feature_count": WHOLE, "auc": NUMBER, "f1": NUMBER, "accuracy": NUMBER},
    "fit_seconds": NUMBER,
}
PASS = OUTCOME | {
    **{"search_pass": WHOLE, "step": TEXT, "is_finalist": FLAG, "is_best_tree": FLAG},
    **{"trial_number": WHOLE, "is_pruned": FLAG, "folds_fitted": WHOLE, "fold_auc": NUMBER},
    **{"fold_kind": TEXT, "training_rows": pa.int64(), "validation_rows": pa.int64()},
}
RANKING = {"repeat_number": WHOLE, "method": TEXT, "feature": TEXT}
RANKING |= {"importance": NUMBER, "importance_rank": WHOLE}
SELECTION = OUTCOME | {
    "method": TEXT,
    "is_chosen": FLAG,
    "auc_gap": NUMBER,
    "auc_gap_error": NUMBER,
}
COMPARISON = {field.name: NUMBER for field in fields(Comparison)} | {"test_rows": pa.int64()}


@returns(pa.schema(PASS))
def search_all_features(
    plan: Relation, model_rows: Relation, findings: Relation, catalog: Relation
) -> pa.Table:
    refuse_if_failed(findings, "search")
    features, trials = list(features_in_use(catalog)), records(plan)[0]["trials"]
    found: list[Record] = []
    for splits in _repeats(plan, model_rows):
        log.info(
            f"Repeat {splits.repeat}: searching on {len(splits.train.rows):,} of "
            f"{records(plan)[0]['training_rows']:,} training rows; folds are {splits.fold_kind}"
        )
        found += _pass_records(1, run_pass(1, features, splits, trials), splits)
    return _table(found, PASS)


@returns(pa.schema(RANKING))
def rank(plan: Relation, model_rows: Relation, first_pass: Relation) -> pa.Table:
    found = []
    for splits in _repeats(plan, model_rows):
        (model,) = _models(first_pass, splits, "is_best_tree")
        log.info(f"Repeat {splits.repeat}: ranking the features of {model.family}")
        found += [
            (splits.repeat, method, feature, importance, place)
            for method, importances in rank_features(model, splits).items()
            for place, (feature, importance) in enumerate(importances.items(), 1)
        ]
    return _table([dict(zip(RANKING, row, strict=True)) for row in found], RANKING)


@returns(pa.schema(SELECTION))
def select_features(
    plan: Relation, model_rows: Relation, first_pass: Relation, rankings: Relation
) -> pa.Table:
    found = []
    for splits in _repeats(plan, model_rows):
        (model,) = _models(first_pass, splits, "is_best_tree")
        ranked = records(rankings, f"repeat_number = {splits.repeat}")
        orders: dict[str, list[str]] = {}
        for row in sorted(ranked, key=lambda row: (row["method"], row["importance_rank"])):
            orders.setdefault(row["method"], []).append(row["feature"])
        found += [
            one.outcome.record()
            | {"method": one.method, "is_chosen": one.is_chosen}
            | {"auc_gap": one.shortfall.size, "auc_gap_error": one.shortfall.standard_error}
            for one in select(model, orders, splits)
        ]
    return _table(found, SELECTION)


@returns(pa.schema(PASS))
def search_kept_features(plan: Relation, model_rows: Relation, selections: Relation) -> pa.Table:
    trials = records(plan)[0]["trials"]
    found: list[Record] = []
    for splits in _repeats(plan, model_rows):
        (chosen,) = _models(selections, splits, "method = 'shap' and is_chosen")
        found += _pass_records(2, run_pass(2, chosen.columns, splits, trials), splits)
    return _table(found, PASS)


@returns(pa.schema(OUTCOME))
def measure_on_test(
    plan: Relation, model_rows: Relation, passes: Relation, selections: Relation
) -> pa.Table:
    test = _test_sample(model_rows)
    found = []
    for splits in _repeats(plan, model_rows):
        models = _models(passes, splits, "step = 'tuned'") + _models(
            selections, splits, "is_chosen"
        )
        distinct = {tuple(model.record().values()): model for model in models}
        found += [one.record() for one in _tested(list(distinct.values()), splits, test)]
    return _table(found, OUTCOME)


@returns(pa.schema(COMPARISON))
def compare_passes(plan: Relation, model_rows: Relation, passes: Relation) -> pa.Table:
    test = _test_sample(model_rows)
    full, reduced = [], []
    for splits in _repeats(plan, model_rows):
        finalists = [
            _models(passes, splits, f"is_finalist and search_pass = {n}")[0] for n in (1, 2)
        ]
        on_all, on_kept = _tested(finalists, splits, test)
        full.append(on_all.placements)
        reduced.append(on_kept.placements)
    found = asdict(compare(full, reduced))
    return _table([found | {"test_rows": len(test.rows)}], COMPARISON)


def _repeats(plan: Relation, model_rows: Relation) -> Iterator[Splits]:
    (planned,) = records(plan)
    rows = ordered_rows(model_rows, "is_fitted and split in ('train', 'validation')")
    most = planned["sample_rows"] or default_sample_rows(planned["feature_count"])
    for repeat in range(1, planned["repeats"] + 1):
        yield splits_of(rows, repeat, most, planned["label_gap_days"])


def _models(stage: Relation, splits: Splits, where: str) -> list[SearchedModel]:
    found = records(stage, f"repeat_number = {splits.repeat} and {where}")
    return [SearchedModel.from_record(row) for row in found]


def _test_sample(model_rows: Relation) -> Sample:
    rows = ordered_rows(model_rows, "is_fitted and split = 'test'")
    return Sample.draw(rows, MOST_HELD_OUT_ROWS, SEED)


def _tested(models: list[SearchedModel], splits: Splits, test: Sample) -> list[Outcome]:
    return measure_each(models, splits.train.joined(splits.validation), test)


def _pass_records(number: int, done: Pass, splits: Splits) -> list[Record]:
    untuned = [one.record() | {"step": "untuned"} for one in done.untuned]
    trials = [
        one.model.record()
        | {"step": "trial", "trial_number": one.number, "is_pruned": one.is_pruned}
        | {"folds_fitted": one.folds_fitted, "fold_auc": one.fold_auc, "fit_seconds": one.seconds}
        for study in done.trials.values()
        for one in study
    ]
    tuned = [
        one.record()
        | {"step": "tuned", "fold_auc": best(done.trials[one.model.family]).fold_auc}
        | {"is_finalist": one is done.tuned[0], "is_best_tree": one is done.best_tree}
        for one in done.tuned
    ]
    shared = {
        "search_pass": number,
        "is_finalist": False,
        "is_best_tree": False,
        "fold_kind": splits.fold_kind.value,
        "training_rows": len(splits.train.rows),
        "validation_rows": len(splits.validation.rows),
    }
    return [shared | one for one in [*untuned, *trials, *tuned]]


def _table(rows: list[Record], schema: dict[str, pa.DataType]) -> pa.Table:
    return pa.Table.from_pylist(rows, pa.schema(schema))
