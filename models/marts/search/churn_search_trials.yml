models:
  - name: churn_search_trials
    description: One row per repeat, pass, tuned family and trial.
    config:
      meta:
        row_order: repeat_number, search_pass, family, trial_number
    columns:
      - name: repeat_number
        data_type: integer
        description: >-
          The run of the search. Run 1 uses the real splits, and is the one that supplies candidates for champion.
      - name: search_pass
        data_type: integer
        description: 1 on all features, 2 on those that were kept.
      - name: family
        data_type: string
        description: >-
          logistic, random_forest, gradient_boosting, adaboost, xgboost, nearest_neighbours, naive_bayes or lightgbm.
      - name: trial_number
        data_type: integer
        description: Counts from 1.
      - name: is_pruned
        data_type: boolean
        description: Whether it was stopped early for trailing the median of earlier trials.
      - name: folds_fitted
        data_type: integer
        description: How many folds it ran.
      - name: fold_auc
        data_type: double
        description: Mean ROC-AUC over those folds.
      - name: best_fold_auc
        data_type: double
        description: The highest fold_auc among the unpruned trials so far.
      - name: fit_seconds
        data_type: double
        description: The processor time of the trial.
      - name: settings
        data_type: string
        description: What was tried, as JSON.
