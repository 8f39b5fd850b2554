models:
  - name: churn_search_summary
    description: One row, on what the full search worked with and what dropping features cost.
    config:
      meta:
        row_order: repeats
    columns:
      - name: repeats
        data_type: bigint
        description: How many times the search ran.
      - name: trials
        data_type: integer
        description: Trials for each tuned family in each pass.
      - name: fold_kind
        data_type: string
        description: >-
          stratified, forward, or forward into validation where the training snapshots lie too close together.
      - name: training_rows
        data_type: bigint
        description: The training rows that the first repeat worked on.
      - name: available_training_rows
        data_type: bigint
        description: The training rows that it was drawn from. More than training_rows means a sample.
      - name: validation_rows
        data_type: bigint
        description: The validation rows that it compared models on.
      - name: test_rows
        data_type: bigint
        description: The test rows behind its test measures.
      - name: all_features
        data_type: integer
        description: How many features the first pass had.
      - name: kept_features
        data_type: integer
        description: How many the first repeat kept.
      - name: top_five_shap_share
        data_type: double
        description: The share of mean absolute SHAP that the top five features hold, averaged over repeats.
      - name: shap_rank_stability
        data_type: double
        description: >-
          Spearman's correlation of two repeats' SHAP rankings, averaged over all pairs. Null with one repeat.
      - name: full_test_auc
        data_type: double
        description: Test ROC-AUC of the first pass's winner, averaged over repeats.
      - name: full_test_auc_spread
        data_type: double
        description: Its standard deviation over repeats. Null with one repeat.
      - name: reduced_test_auc
        data_type: double
        description: The same for the second pass's winner.
      - name: reduced_test_auc_spread
        data_type: double
        description: Its standard deviation over repeats. Null with one repeat.
      - name: auc_difference
        data_type: double
        description: Reduced less full, paired by repeat and test row.
      - name: auc_difference_low
        data_type: double
        description: The lower end of its 95% interval, which allows for both the repeats and the test rows.
      - name: auc_difference_high
        data_type: double
        description: The upper end.
      - name: wilcoxon_p_value
        data_type: double
        description: >-
          The two-sided signed-rank test over repeats. A high value does not show that the two are equal. Null with one
          repeat.
