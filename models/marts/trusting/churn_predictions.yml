models:
  - name: churn_predictions
    description: One row per model and held-out example, predicted by a fit that did not see it.
    config:
      meta:
        row_order: model_name, split, snapshot_date, customer_id
    data_tests:
      - churn.has_key:
          name: key_of_churn_predictions
          arguments: {key: "customer_id, model_name, split, snapshot_date"}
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
      - name: customer_id
        data_type: string
        description: The customer, as the input names them.
      - name: snapshot_date
        data_type: date
        description: The date at which the prediction is made. Null for a labelled table without churn_as_of.
      - name: churned
        data_type: boolean
        description: What happened.
      - name: raw_probability
        data_type: double
        description: The model's own output, before calibration and prior correction.
      - name: churn_probability
        data_type: double
        description: The chance of churn within the horizon, calibrated and at the true churn rate.
      - name: recency_segment
        data_type: string
        description: recently_active if last seen in the latter half of the active window, else nearly_lapsed.
      - name: loyalty_segment
        data_type: string
        description: one_time if only ever active on one day, else repeat.
      - name: due_segment
        data_type: string
        description: due if the subscriber's term ends within the horizon, else not_due. Null where no term is known.
      - name: plan_segment
        data_type: string
        description: "The subscriber's main plan, as in plan: pro."
      - name: segment
        data_type: string
        description: The customer's value of churn_segment, or unknown. Null where that is not set.
