models:
  - name: churn_search_repeats
    description: One row per repeat, with the winner of each pass.
    config:
      meta:
        row_order: repeat_number
    columns:
      - name: repeat_number
        data_type: integer
        description: >-
          The run of the search. Run 1 uses the real splits, and is the one that supplies candidates for champion.
      - name: full_family
        data_type: string
        description: The winner of the first pass.
      - name: reduced_family
        data_type: string
        description: The winner of the second pass.
      - name: kept_features
        data_type: integer
        description: How many features the second pass had.
      - name: full_test_auc
        data_type: double
        description: The first winner's ROC-AUC on test rows.
      - name: reduced_test_auc
        data_type: double
        description: The second winner's.
      - name: auc_difference
        data_type: double
        description: Reduced less full.
