models:
  - name: churn_search_methods
    description: >-
      One row per ranking method. Each selects as many features as SHAP kept. Measures are means over repeats.
    config:
      meta:
        row_order: method
    columns:
      - name: method
        data_type: string
        description: shap, gain, permutation or rfe (recursive feature elimination).
      - name: feature_count
        data_type: double
        description: How many features it selected.
      - name: shap_rank_correlation
        data_type: double
        description: Spearman's correlation of its ranking with SHAP's.
      - name: rank_stability
        data_type: double
        description: >-
          Spearman's correlation of its rankings in two repeats, averaged over all pairs. Null with one repeat.
      - name: top_five_share
        data_type: double
        description: The share of all importance that its top five features hold. Null for rfe, which only orders.
      - name: validation_auc
        data_type: double
        description: Validation ROC-AUC of the best tuned tree model on its selection.
      - name: validation_auc_spread
        data_type: double
        description: Its standard deviation over repeats. Null with one repeat.
      - name: test_auc
        data_type: double
        description: The same on test rows, after a refit on training and validation rows.
      - name: test_auc_spread
        data_type: double
        description: Its standard deviation over repeats. Null with one repeat.
