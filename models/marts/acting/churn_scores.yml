models:
  - name: churn_scores
    description: One row per customer scored at the as-of date.
    config:
      meta:
        row_order: risk_rank
    data_tests:
      - churn.has_key:
          name: key_of_churn_scores
          arguments: {key: "customer_id"}
    columns:
      - name: customer_id
        data_type: string
        description: The customer, as the input names them.
      - name: snapshot_date
        data_type: date
        description: The date at which the prediction is made. Null for a labelled table without churn_as_of.
      - name: churn_probability
        data_type: double
        description: The chance of churn within the horizon, calibrated and at the true churn rate.
      - name: risk_rank
        data_type: bigint
        description: 1 is the riskiest. Ties are broken by a digest that never sees the label.
      - name: risk_decile
        data_type: integer
        description: 1 is the riskiest tenth.
      - name: customer_value
        data_type: double
        description: What losing the customer costs. Where no value or margin is given, the revenue at stake.
      - name: measured_value
        data_type: double
        description: The part of a forecast value that falls within churn_value_days, and is tested out of time. Null where the value is stated.
      - name: extended_value
        data_type: double
        description: The rest, up to a year, extended at the rate at which the gap faded. Null where the value is stated.
      - name: break_even_probability
        data_type: double
        description: The probability above which a contact pays. Null without money settings, or where none would pay.
      - name: expected_profit
        data_type: double
        description: What a contact should earn with their best offer. Null without money settings.
      - name: model_name
        data_type: string
        description: The recipe, such as blend, lightgbm, logistic, one_column or recency.
      - name: model_id
        data_type: string
        description: Identifies the fitted model.
      - name: segment
        data_type: string
        description: The customer's value of churn_segment, or unknown. Null where that is not set.
      - name: kept_off_because
        data_type: string
        description: >-
          Why no list may hold them, whatever they are worth: opted out, filtered out, leaving, shared id or resting.
          Null for everyone else, though they may lack a place.
      - name: is_drawn_as_control
        data_type: boolean
        description: Whether today's draw makes them a control if they are listed. Always false in a preview.
