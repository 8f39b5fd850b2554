models:
  - name: int_churn__dimension_features
    description: >-
      One row per customer and snapshot of the cohort, from the last four active windows, within 90 to 365 days. Each
      dimension gives <name>_breadth,
      <name>_repeat_share, <name>__favourite, <name>__latest and <name>__mix, which lists the values as digests. Two
      underscores mark a text from which each fit learns a number, in churn_ml.modeling.mixes.
