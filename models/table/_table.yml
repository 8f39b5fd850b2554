models:
  - name: int_churn__table_splits
    description: One row per customer of a labelled table, with its split. Row order plays no part.
