models:
  - name: churn_deciles
    description: One row per model, held-out snapshot and tenth of risk.
    config:
      meta:
        row_order: split, snapshot_date, model_name, decile
    data_tests:
      - churn.has_key:
          name: key_of_churn_deciles
          arguments: {key: "model_name, split, snapshot_date, decile"}
    columns:
      - name: model_name
        data_type: string
        description: The recipe, such as blend, lightgbm, logistic, one_column or recency.
      - name: is_champion
        data_type: boolean
        description: Whether this is the recipe that scores the shortlist.
      - name: split
        data_type: string
        description: The held-out rows, which are validation, test or representative.
      - name: snapshot_date
        data_type: date
        description: The date at which the prediction is made. Null for a labelled table without churn_as_of.
      - name: decile
        data_type: integer
        description: 1 is the riskiest tenth.
      - name: customers
        data_type: bigint
        description: How many customers the row covers.
      - name: churners
        data_type: double
        description: How many of them churned. Fractional where tied scores straddle two deciles.
      - name: mean_raw_probability
        data_type: double
        description: Their mean prediction before calibration and prior correction.
      - name: mean_probability
        data_type: double
        description: Their mean churn_probability.
      - name: churn_rate
        data_type: double
        description: The share of them who churned.
      - name: lift
        data_type: double
        description: Their churn rate over everyone's.
      - name: lift_ceiling
        data_type: double
        description: The most lift that a decile of this size could have.
      - name: cumulative_recall
        data_type: double
        description: The share of churners in this decile and the riskier ones.
