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
        description: Whether it is the horizon in force.
      - name: snapshot_date
        data_type: date
        description: Where all were tried, twice the longest before the as-of date.
      - name: customers
        data_type: bigint
        description: The sampled customers active in the window before that date.
      - name: churn_rate
        data_type: double
        description: The share of them who churned.
      - name: returned_share
        data_type: double
        description: The share of those churners who had come back by the as-of date.
      - name: gap_share
        data_type: double
        description: The share of a repeat customer's gaps between active days that it holds. Unset, the horizon is the shortest from 30 days up that holds 80%.
      - name: median_gap_days
        data_type: double
        description: The typical customer's usual gap between active days.
      - name: long_gap_days
        data_type: double
        description: The usual gap that nine in ten repeat customers stay within.
