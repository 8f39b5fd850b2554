models:
  - name: churn_profile
    description: One row per feature column, described from the training rows.
    config:
      meta:
        row_order: feature
    columns:
      - name: feature
        data_type: string
        description: The feature, by the name that the input gives it.
      - name: feature_type
        data_type: string
        description: number, category or date.
      - name: dropped_because
        data_type: string
        description: Why models leave it out. Null where they use it.
      - name: missing_share
        data_type: double
        description: The share of rows without a value.
      - name: skew
        data_type: double
        description: The skewness of a number.
      - name: churn_auc
        data_type: double
        description: How well it alone separates churners, from 0.5 (not at all) to 1.
      - name: strongest_correlate
        data_type: string
        description: The feature with which it correlates most.
      - name: correlation
        data_type: double
        description: Spearman's correlation with that feature. A category counts by its closest level.
      - name: training_rows
        data_type: bigint
        description: How many training rows there are. The same on every row.
      - name: duplicate_rows
        data_type: bigint
        description: How many of those repeat another's features and label. The same on every row.
