models:
  - name: churn_search_rankings
    description: One row per ranking method and feature, for the best tuned tree model of the first pass.
    config:
      meta:
        row_order: method, importance_rank
    columns:
      - name: method
        data_type: string
        description: shap, gain, permutation or rfe (recursive feature elimination).
      - name: feature
        data_type: string
        description: The feature, by the name that the input gives it.
      - name: importance
        data_type: double
        description: >-
          The mean over repeats of the mean absolute SHAP value on validation rows, the share of gain, the validation
          AUC lost to a shuffle, or the place in the order of elimination.
      - name: importance_spread
        data_type: double
        description: Its standard deviation over repeats. Null with one repeat.
      - name: importance_rank
        data_type: bigint
        description: 1 is the most important.
      - name: is_selected
        data_type: boolean
        description: Whether the method selects it in the first repeat. The second pass uses SHAP's selection.
      - name: selected_share
        data_type: double
        description: The share of repeats in which the method selects it.
