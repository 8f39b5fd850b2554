"""The rows of one repeat: what it trains on, validates on, and tunes on. No test row comes here."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold, train_test_split

from churn_ml.errors import ChurnError
from churn_ml.modeling.rows import SEED, Labels, fold_numbers, in_split, labels
from churn_ml.search.samples import Sample

FOLDS = 3
MOST_HELD_OUT_ROWS = 10_000
REPEAT_CUSTOMER_SHARE = 0.8

Fold = tuple[pd.DataFrame, pd.DataFrame]


class FoldKind(StrEnum):
    STRATIFIED = "stratified"
    FORWARD = "forward"
    INTO_VALIDATION = "forward into validation"


@dataclass(frozen=True)
class Splits:
    repeat: int
    train: Sample
    validation: Sample
    folds: list[Fold]
    fold_kind: FoldKind


def default_sample_rows(feature_count: int) -> int:
    """A trial costs about rows times features, so a wide table gets fewer rows."""
    return int(np.clip(300_000 // feature_count, 3_000, 10_000))


def splits_of(rows: pd.DataFrame, repeat: int, most: int, label_gap_days: int | None) -> Splits:
    """The first repeat keeps the real splits. `label_gap_days` is None for a table."""
    train, validation = in_split(rows, "train"), in_split(rows, "validation")
    seed = SEED + repeat
    if label_gap_days is None:
        if repeat > 1:
            train, validation = _dealt_afresh(train, validation, seed)
        sample = Sample.draw(train, most, seed)
        kind, folds = FoldKind.STRATIFIED, _stratified_folds(sample.rows, seed)
    else:
        if repeat > 1:
            train = _most_customers(train, seed)
        sample = Sample.draw(train, most, seed)
        kind, folds = FoldKind.FORWARD, _forward_folds(train, train, label_gap_days, most, seed)
        if not folds:
            kind, lent = FoldKind.INTO_VALIDATION, is_lent(validation)
            folds = _forward_folds(train, validation[lent], label_gap_days, most, seed)
            validation = validation[~lent]
    if not folds or not _has_both_classes(validation, 2):
        raise ChurnError(
            f"churn_search: full needs churners and stayers in each of {FOLDS} folds and in "
            "validation, and there are too few. Supply more rows, or set churn_search to fast."
        )
    return Splits(repeat, sample, Sample.draw(validation, MOST_HELD_OUT_ROWS, seed), folds, kind)


def is_lent(validation: pd.DataFrame) -> Labels:
    """The half of validation that tunes, where training has no date to look forward to.

    It then takes no part in any other choice.
    """
    return np.asarray(fold_numbers(validation, 2) == 0)


def _dealt_afresh(train: pd.DataFrame, validation: pd.DataFrame, seed: int) -> list[pd.DataFrame]:
    rows = pd.concat([train, validation])
    return list(
        train_test_split(rows, test_size=len(validation), stratify=labels(rows), random_state=seed)
    )


def _most_customers(rows: pd.DataFrame, seed: int) -> pd.DataFrame:
    customers = rows["customer_id"].drop_duplicates()
    kept = customers.sample(frac=REPEAT_CUSTOMER_SHARE, random_state=seed)
    return rows[rows["customer_id"].isin(kept)]


def _stratified_folds(rows: pd.DataFrame, seed: int) -> list[Fold]:
    if not _has_both_classes(rows, 2 * FOLDS):
        return []
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=seed).split(rows, labels(rows))
    return [(rows.iloc[fitted], rows.iloc[scored]) for fitted, scored in folds]


def _forward_folds(
    train: pd.DataFrame, targets: pd.DataFrame, gap_days: int, most: int, seed: int
) -> list[Fold]:
    """Each fold scores one of the latest dates, by a fit on the labels that were final then.

    With fewer such dates than folds, the folds that share a date divide its rows.
    """
    final_dates = train["snapshot_date"] + pd.Timedelta(days=gap_days)
    usable = [
        (past, present)
        for _, present in targets.groupby("snapshot_date")
        if _has_both_classes(
            past := train[final_dates <= present["snapshot_date"].min()], 2 * FOLDS
        )
        and _has_both_classes(present, 2 * FOLDS)
    ][::-1][:FOLDS]

    folds: list[Fold] = []
    for number, (past, present) in enumerate(usable):
        sharers = len(range(number, FOLDS, len(usable)))
        parts = present.groupby("churned").cumcount() % sharers
        for part in range(sharers):
            fitted = Sample.draw(past, most - most // FOLDS, FOLDS * seed + len(folds))
            folds.append((fitted.rows, Sample.draw(present[parts == part], most // 2, seed).rows))
    return folds


def _has_both_classes(rows: pd.DataFrame, least: int) -> bool:
    churners = int(labels(rows).sum())
    return min(churners, len(rows) - churners) >= least
