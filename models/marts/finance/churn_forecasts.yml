models:
  - name: churn_forecasts
    description: >-
      One row per scored customer, and per customer of the forecast's test, with their revenue over churn_value_days.
      Empty without amounts.
    config:
      meta:
        row_order: split, customer_id
    columns:
      - name: customer_id
        data_type: string
        description: The customer.
      - name: snapshot_date
        data_type: date
        description: The first day of the forecast.
      - name: split
        data_type: string
        description: test or live. On large data, the test is a sample of about a fifth of churn_max_training_rows.
      - name: expected_revenue
        data_type: double
        description: Forecast, if nobody is contacted who would not have been before.
      - name: actual_revenue
        data_type: double
        description: Observed. Null for live rows.
      - name: past_revenue
        data_type: double
        description: Observed over as many days before, which is the simple rule. Null for live rows.
