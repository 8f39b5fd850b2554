models:
  - name: churn_search_leaderboard
    description: One row per pass, family and state of tuning. Measures are means over the repeats that fitted it.
    config:
      meta:
        row_order: search_pass, is_tuned desc, validation_auc desc, family
    columns:
      - name: search_pass
        data_type: integer
        description: 1 on all features, 2 on those that were kept.
      - name: family
        data_type: string
        description: >-
          logistic, random_forest, gradient_boosting, adaboost, xgboost, nearest_neighbours, naive_bayes or lightgbm.
      - name: is_tuned
        data_type: boolean
        description: Whether the settings come from tuning. Otherwise they are the defaults.
      - name: is_finalist
        data_type: boolean
        description: >-
          Whether it won its pass in the first repeat, and so stands in churn_models as tuned_full or tuned_reduced.
      - name: repeats
        data_type: bigint
        description: How many repeats fitted it. Only the leading families of a repeat are tuned.
      - name: feature_count
        data_type: double
        description: How many features it was given.
      - name: fit_seconds
        data_type: double
        description: The processor time of one fit on the search's training rows.
      - name: fold_auc
        data_type: double
        description: The ROC-AUC of its best trial, averaged over the folds. Null unless tuned.
      - name: validation_auc
        data_type: double
        description: ROC-AUC on validation rows.
      - name: validation_auc_spread
        data_type: double
        description: Its standard deviation over repeats. Null with one repeat.
      - name: validation_f1
        data_type: double
        description: F1 for churners on validation rows, at a probability of one half.
      - name: validation_accuracy
        data_type: double
        description: Accuracy on validation rows, at a probability of one half.
      - name: test_auc
        data_type: double
        description: ROC-AUC on test rows, after a refit on training and validation rows. Null unless tuned.
      - name: test_auc_spread
        data_type: double
        description: Its standard deviation over repeats. Null with one repeat.
      - name: test_f1
        data_type: double
        description: F1 for churners on test rows. Null unless tuned.
      - name: test_f1_spread
        data_type: double
        description: Its standard deviation over repeats. Null with one repeat.
      - name: test_accuracy
        data_type: double
        description: Accuracy on test rows. Null unless tuned.
      - name: test_accuracy_spread
        data_type: double
        description: Its standard deviation over repeats. Null with one repeat.
      - name: settings
        data_type: string
        description: Its settings in the first repeat, as JSON.
