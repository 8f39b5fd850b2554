models:
  - name: churn_feature_importance
    description: One row per method and feature.
    config:
      meta:
        row_order: method, importance_rank
    columns:
      - name: method
        data_type: string
        description: >-
          shap (mean absolute value on scored customers), permutation (validation AUC lost), gain (share of
          LightGBM's) or, after a full search, rfe (place in the order of recursive elimination).
      - name: feature
        data_type: string
        description: The feature, by the name that the input gives it.
      - name: theme
        data_type: string
        description: The group of features that tell the same story.
      - name: importance
        data_type: double
        description: In the method's own unit.
      - name: importance_spread
        data_type: double
        description: The standard deviation over repeats, for permutation and rfe.
      - name: importance_rank
        data_type: bigint
        description: 1 is the most important.
      - name: title
        data_type: string
        description: The feature's name in plain words.
