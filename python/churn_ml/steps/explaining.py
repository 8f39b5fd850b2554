"""Explains the champion: for each listed customer, and as a whole."""

from collections.abc import Iterator
from itertools import starmap
from typing import Any

import pandas as pd
import pyarrow as pa

from churn_ml.explaining.importance import gain_importance, permutation_importance
from churn_ml.explaining.profile import MOST_ROWS, profile
from churn_ml.explaining.what_if import as_value_of
from churn_ml.log import log
from churn_ml.modeling.recipes import leading_features
from churn_ml.modeling.training import WIDE_CELLS
from churn_ml.reasons.breakdown import Part, Stakes, explained
from churn_ml.reasons.statements import Audience
from churn_ml.reasons.wording import Style
from churn_ml.steps.catalog import features_in_use
from churn_ml.steps.empty import returns
from churn_ml.steps.engine import (
    Relation,
    Rows,
    json_column,
    mapped,
    ordered_rows,
    records,
    stacked,
    table,
)
from churn_ml.steps.training import live_model, load_models, read_by
from churn_ml.steps.values import VALUE_COLUMNS, as_value_rows

CONTRIBUTION_SAMPLE, PEER_SAMPLE = 1_000, 3_000
TEXT, NUMBER = pa.string(), pa.float64()
REASONS = pa.schema(zip(Part._fields, [TEXT, TEXT, NUMBER, TEXT, TEXT, pa.int32()], strict=True))
CONTRIBUTIONS = pa.schema({"customer_id": TEXT, **VALUE_COLUMNS, "contribution": NUMBER})
IMPORTANCES = pa.schema({"method": TEXT, "feature": TEXT, "importance": NUMBER, "spread": NUMBER})
WHAT_IFS = pa.schema(
    {"customer_id": TEXT, "feature": TEXT, "value": TEXT, "churn_probability": NUMBER}
)
PROFILE = pa.schema(
    {"feature": TEXT, "missing_share": NUMBER, "skew": NUMBER, "churn_auc": NUMBER}
    | {"correlate": TEXT, "correlation": NUMBER}
)


@returns(REASONS)
def explain_listed(
    models: Relation, catalog: Relation, live_rows: Relation, listed_rows: Relation, terms: Relation
) -> Rows:
    log.info("Explaining the listed customers")
    champion, features = live_model(models), features_in_use(catalog)
    (today,), peers = records(terms), ordered_rows(live_rows, "true", PEER_SAMPLE)
    style = Style(today["snapshot_date"], today["currency"], today["period_days"])
    risks = champion.probabilities(peers)["churn_probability"].to_numpy()
    audience = Audience(champion.readable(peers), risks, style, today["days_since_closure"])
    ordinary = Stakes(today["mean_risk"], today["median_value"])

    def parts(rows: pd.DataFrame) -> Iterator[pd.DataFrame]:
        contributions = champion.contributions(rows)
        found = explained(champion.readable(rows), contributions, features, audience, ordinary)
        yield pd.DataFrame(list(found), columns=Part._fields)

    return mapped(listed_rows, "true", parts, REASONS)


@returns(CONTRIBUTIONS)
def sample_contributions(models: Relation, model_rows: Relation) -> pa.Table:
    champion = live_model(models)
    rows = ordered_rows(read_by(champion.features, model_rows), "is_scored", CONTRIBUTION_SAMPLE)
    contributions, readable = champion.contributions(rows), champion.readable(rows)
    ids = rows["customer_id"]
    return pa.concat_tables(
        as_value_rows(readable[it], CONTRIBUTIONS, customer_id=ids, contribution=contributions[it])
        for it in champion.features
    )


@returns(IMPORTANCES)
def measure_importance(models: Relation, model_rows: Relation) -> pa.Table:
    """On validation rows, so that nobody picks features by the test."""
    log.info("Measuring permutation importance")
    trees = load_models(models, "stage = 'validation' and model_name = 'lightgbm'")["lightgbm"]
    (champion,) = load_models(models, "stage = 'validation' and is_champion").values()
    validation = ordered_rows(
        read_by(champion.features, model_rows), "split = 'validation' and is_fitted"
    )
    # Shuffling them all would cost the square of a table's width.
    shuffled = leading_features(champion.fits[0], validation, champion.features)
    by_method = {
        "permutation": permutation_importance(champion, validation, shuffled),
        "gain": gain_importance(trees),
    }
    return table(
        (one.reset_index(names="feature").assign(method=name) for name, one in by_method.items()),
        IMPORTANCES,
    )


@returns(WHAT_IFS)
def score_what_ifs(
    settings: Relation,
    models: Relation,
    catalog: Relation,
    model_rows: Relation,
    live_rows: Relation,
) -> Rows:
    if not (what_ifs := json_column(settings, "settings")["what_if"]):
        return stacked(models, [], WHAT_IFS)
    by_label = {one.label.lower(): one for one in features_in_use(catalog).values()}
    champion, seen = live_model(models), ordered_rows(model_rows, "is_fitted")

    def scores(label: str, given: Any) -> Rows:
        feature = by_label[label.strip().lower()]
        value = as_value_of(feature.label, given, seen[feature.feature])

        def changed(rows: pd.DataFrame) -> Iterator[pd.DataFrame]:
            rows[feature.feature] = value
            yield champion.probabilities(rows).assign(
                customer_id=rows["customer_id"],
                feature=feature.label,
                value=value if isinstance(value, str) else f"{value:.15g}",
            )

        return mapped(live_rows, "true", changed, WHAT_IFS)

    return stacked(models, starmap(scores, what_ifs.items()), WHAT_IFS)


@returns(PROFILE)
def profile_training_rows(catalog: Relation, model_rows: Relation) -> pa.Table:
    features = sorted(row["feature"] for row in records(catalog, "kind is not null"))
    most = max(MOST_ROWS, WIDE_CELLS // (len(features) or 1))
    rows = ordered_rows(model_rows, "split = 'train' and is_fitted", most)
    described = profile(rows, features)
    return table([described.reset_index(names="feature")], PROFILE)
