models:
  - name: churn_forecast_metrics
    description: >-
      One row for the revenue forecast and one for the simple rule, tested out of time on everyone but shared
      ids. Empty without amounts.
    config:
      meta:
        row_order: method desc
    columns:
      - name: method
        data_type: string
        description: model, or last period, which expects each customer to spend as they just did.
      - name: snapshot_date
        data_type: date
        description: The test snapshot, the last whose revenue is final.
      - name: customers
        data_type: bigint
        description: How many were tested. On large data, they are a sample.
      - name: gini
        data_type: double
        description: How well it ranks customers by revenue, from 0 for chance to 1 for a perfect order.
      - name: deviance_explained
        data_type: double
        description: The share of Tweedie deviance, at power 1.5, that it removes from a forecast of the mean for all.
      - name: expected_revenue
        data_type: double
        description: Their forecast total.
      - name: actual_revenue
        data_type: double
        description: Their observed total.
