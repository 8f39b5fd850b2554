models:
  - name: churn_search_ablation
    description: One row per repeat and number of features, taken from the top of the SHAP ranking.
    config:
      meta:
        row_order: repeat_number, feature_count
    columns:
      - name: repeat_number
        data_type: integer
        description: >-
          The run of the search. Run 1 uses the real splits, and is the one that supplies candidates for champion.
      - name: feature_count
        data_type: integer
        description: How many features were kept.
      - name: family
        data_type: string
        description: The best tuned tree model of the first pass, which is refitted for each count.
      - name: validation_auc
        data_type: double
        description: ROC-AUC on validation rows.
      - name: auc_gap
        data_type: double
        description: How far that falls short of the best count.
      - name: auc_gap_error
        data_type: double
        description: The paired standard error of the gap.
      - name: is_chosen
        data_type: boolean
        description: Whether this is the smallest count whose gap is within its error.
