"""Spark ranks in bands, and must get what one window over all rows would."""

import duckdb
import numpy as np
import pandas as pd

from support.builds import dbt

RANKED = """{{ churn.ranked(
    'given', ['pool'], ['is_first', 'score'], 'id asc',
    rank='place', running={'so_far': 'amount'}, totals={'size': 'count(*)'}
) }}"""
COMPILE = ("compile", "--inline", RANKED)


def compiled(build):
    (path,) = build.check().folder.glob("target/compiled/**/inline_query*")
    return path.read_text()


def test_bands_change_no_figure(cluster, tmp_path):
    random, size = np.random.default_rng(0), 4000
    odd_scores = np.resize([0, 1e-12, -1e-12, 1e308, -1e308, 0.5, np.nan], size)
    given = pd.DataFrame(
        {
            "id": range(size),
            "pool": random.choice(["a", "b", None], size),
            "is_first": random.random(size) < 0.3,
            "score": np.where(random.random(size) < 0.1, odd_scores, random.normal(size=size)),
            "amount": np.where(random.random(size) < 0.5, np.nan, random.integers(9, size=size)),
        }
    )
    given.to_parquet(tmp_path / "given.parquet")
    cluster.session.read.parquet(str(tmp_path / "given.parquet")).createOrReplaceTempView("given")
    on_spark = compiled(cluster.dbt(tmp_path / "spark", "ranking", {}, *COMPILE))
    on_duckdb = compiled(dbt(tmp_path / "duckdb", {}, *COMPILE))

    pd.testing.assert_frame_equal(
        cluster.session.sql(on_spark).orderBy("id").toArrow().to_pandas(),
        duckdb.sql(on_duckdb).order("id").to_arrow_table().to_pandas(),
        check_dtype=False,
    )
