models:
  - name: churn_metrics
    description: One row per model, held-out snapshot and segment. Tied scores are shared evenly.
    config:
      meta:
        row_order: split, snapshot_date, segment, model_name
    data_tests:
      - churn.has_key:
          name: key_of_churn_metrics
          arguments: {key: "model_name, split, snapshot_date, segment"}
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
      - name: segment
        data_type: string
        description: >-
          all, recently_active, nearly_lapsed, one_time, repeat, due, not_due, a plan, as in plan: pro, or a value of
          churn_segment, as in country: UK.
      - name: customers
        data_type: bigint
        description: How many customers the row covers.
      - name: churners
        data_type: bigint
        description: How many of them churned.
      - name: churn_rate
        data_type: double
        description: The share of them who churned.
      - name: mean_probability
        data_type: double
        description: Their mean churn_probability.
      - name: roc_auc
        data_type: double
        description: The chance that a churner outranks a customer who stayed. Null without both.
      - name: roc_auc_low
        data_type: double
        description: The lower end of its 95% interval, by DeLong's method.
      - name: roc_auc_high
        data_type: double
        description: The upper end of that interval.
      - name: pr_auc
        data_type: double
        description: Average precision.
      - name: brier
        data_type: double
        description: The mean squared error of churn_probability.
      - name: top_decile_lift
        data_type: double
        description: The riskiest tenth's churn rate over everyone's.
      - name: top_decile_lift_low
        data_type: double
        description: The lower end of its 95% interval, by Wilson's method.
      - name: top_decile_lift_high
        data_type: double
        description: The upper end of that interval.
      - name: top_decile_lift_ceiling
        data_type: double
        description: The lift of a perfect model, the lesser of 10 and 1 / churn_rate.
      - name: top_decile_recall
        data_type: double
        description: The share of churners in the riskiest tenth.
