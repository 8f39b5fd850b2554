models:
  - name: churn_horizon_guide
    description: One row per candidate horizon, from a sample of 5,000 customers, to help in choosing one.
    config:
      meta:
        row_order: horizon_days
    columns:
      - name: horizon_days
        data_type: integer
        description: The candidate.
      - name: is_current
        data_type: boolean
        description: Whether it is churn_horizon_days.
      - name: snapshot_date
        data_type: date
        description: Where it was tried, three horizons before the as-of date.
      - name: customers
        data_type: bigint
        description: The sampled customers active in the window before that date.
      - name: churn_rate
        data_type: double
        description: The share of them who churned.
      - name: returned_share
        data_type: double
        description: The share of those churners who came back within two more horizons.
      - name: median_gap_days
        data_type: double
        description: The typical customer's usual gap between active days.
      - name: long_gap_days
        data_type: double
        description: The usual gap that nine in ten repeat customers stay within.
