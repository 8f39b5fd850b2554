models:
  - name: int_churn__dimension_features
    description: >-
      One row per customer and snapshot of the cohort, from the last 365 days. Each dimension gives <name>_breadth,
      <name>_repeat_share, <name>_favourite, <name>_latest and <name>__mix. The last lists the values as digests, and each fit
      learns a number from it, in churn_ml.modeling.mixes.
