models:
  - name: churn_monitoring
    description: Recorded scores against what then happened. One row per recorded date whose window has closed, and arm.
    config:
      meta:
        row_order: snapshot_date, arm
    data_tests:
      - churn.has_key:
          name: key_of_churn_monitoring
          arguments: {key: "snapshot_date, arm"}
    columns:
      - name: snapshot_date
        data_type: date
        description: The as-of date of the recorded build.
      - name: model_id
        data_type: string
        description: Identifies the fitted model that gave the scores.
      - name: arm
        data_type: string
        description: contact, control, unlisted, or all for everyone scored.
      - name: customers
        data_type: bigint
        description: How many were scored.
      - name: churners
        data_type: bigint
        description: How many of them churned.
      - name: mean_probability
        data_type: double
        description: The churn rate that was predicted.
      - name: churn_rate
        data_type: double
        description: The churn rate that was observed. An offer that works lowers it in the contact arm.
      - name: roc_auc
        data_type: double
        description: The chance that a churner outranked a customer who stayed. Null with only one class.
      - name: roc_auc_low
        data_type: double
        description: The low end of its 95% interval.
      - name: roc_auc_high
        data_type: double
        description: The high end of that interval.
      - name: brier
        data_type: double
        description: The mean squared error of the probabilities.
      - name: top_decile_lift
        data_type: double
        description: The churn rate of the riskiest tenth of the arm, over that of the whole arm.
      - name: top_decile_lift_low
        data_type: double
        description: The low end of its 95% interval.
      - name: top_decile_lift_high
        data_type: double
        description: The high end of that interval.
      - name: top_decile_lift_ceiling
        data_type: double
        description: The most that lift could be at this churn rate.
