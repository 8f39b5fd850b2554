models:
  - name: churn_value_check
    description: >-
      One row. The revenue that a held-out list said its churners would cost over churn_value_days, beside the gap
      that was then seen. The gap is an upper bound on what a save earns, until a control group has measured that.
      Empty without amounts.
    config:
      meta:
        row_order: snapshot_date
    columns:
      - name: snapshot_date
        data_type: date
        description: The forecast's test snapshot.
      - name: customers_listed
        data_type: bigint
        description: The tenth of its customers with the most revenue at risk.
      - name: churners
        data_type: bigint
        description: Those of them who churned.
      - name: claimed_gap
        data_type: double
        description: Forecast. The revenue that each of those churners would cost, on average.
      - name: observed_gap
        data_type: double
        description: Observed. What the list's stayers of like risk and size spent, less what its churners did.
      - name: observed_gap_low
        data_type: double
        description: The low end of its 95% interval.
      - name: observed_gap_high
        data_type: double
        description: The high end of that interval.
