models:
  - name: churn_models
    description: One row per recipe and stage of fitting.
    config:
      meta:
        row_order: stage, model_name
    data_tests:
      - churn.has_key:
          name: key_of_churn_models
          arguments: {key: "stage, model_name"}
    columns:
      - name: model_name
        data_type: string
        description: >-
          The recipe, such as blend, lightgbm, logistic, one_column or recency. A full search adds
          tuned_full and tuned_reduced.
      - name: is_champion
        data_type: boolean
        description: Whether this is the recipe that scores the shortlist.
      - name: stage
        data_type: string
        description: The rows that this fit predicts, which are validation, test or live.
      - name: model_id
        data_type: string
        description: Identifies the fitted model.
      - name: recipe
        data_type: string
        description: Its estimators and their settings. For one_column, this names the column.
      - name: is_calibrated
        data_type: boolean
        description: Whether calibration helped on validation and was kept.
      - name: fitted_rows
        data_type: bigint
        description: How many rows it was fitted on.
      - name: fitted_churn_rate
        data_type: double
        description: The share of those that churned.
      - name: validation_auc_gain
        data_type: double
        description: The recipe's validation AUC less the default recipe's.
      - name: validation_auc_gain_error
        data_type: double
        description: >-
          The paired standard error that a gain must exceed to take the title. A tuned recipe must beat the best
          fast one by two.
