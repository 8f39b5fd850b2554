models:
  - name: int_churn__backtest_calendar
    description: One row per replayed date and snapshot that it trains, validates or tests on.

  - name: int_churn__backtest_cohort
    description: One row per sampled customer and snapshot, with the label. Replays share the snapshots that they can.

  - name: int_churn__backtest_features
    description: One row per customer and snapshot of that cohort.

  - name: int_churn__backtest_rows
    description: One row per replayed date, customer and snapshot, as the Python model reads them.

  - name: int_churn__backtest_scores
    description: One row per replayed date, tested customer and contender, which is the champion or the one-column rule.
    config:
      enabled: "{{ (var('churn_backtest_snapshots', none) | float(0) > 0 and var('churn_table', none) is none) | as_bool }}"
