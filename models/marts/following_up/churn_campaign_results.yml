models:
  - name: churn_campaign_results
    description: >-
      One row per offer of the recorded campaign, or arm of churn_experiment, and one for the control, on which
      comparisons are null.
    config:
      meta:
        row_order: is_control, arm, offer
    data_tests:
      - churn.has_key:
          name: key_of_churn_campaign_results
          arguments: {key: "arm, offer"}
    columns:
      - name: source
        data_type: string
        description: record, or experiment where churn_experiment is set.
      - name: arm
        data_type: string
        description: contact or control, or the name that the experiment gives.
      - name: offer
        data_type: string
        description: The offer that the arm was given. Null for the control.
      - name: is_control
        data_type: boolean
        description: Whether the other arms are held against this one.
      - name: customers
        data_type: bigint
        description: Listings whose outcome is known. A customer listed twice counts twice.
      - name: customers_pending
        data_type: bigint
        description: Listings whose outcome is not known yet.
      - name: weeks
        data_type: bigint
        description: Recorded dates whose windows have closed. Null for an experiment.
      - name: retention_rate
        data_type: double
        description: The share who did not churn, with weeks weighted as in the gain. Null until a window closes.
      - name: retention_gain
        data_type: double
        description: Retention less the control's, pooled over within-week differences.
      - name: retention_gain_low
        data_type: double
        description: The low end of its 95% interval, which allows for customers listed more than once.
      - name: retention_gain_high
        data_type: double
        description: The high end of that interval.
      - name: measured_save_rate
        data_type: double
        description: The gain as a share of the control's churn rate.
      - name: assumed_save_rate
        data_type: double
        description: The save rate that was assumed when listing. Null where none was.
      - name: break_even_save_rate
        data_type: double
        description: The save rate at which the campaign just pays. Null without a vouched value.
      - name: revenue_days
        data_type: double
        description: For how many days a listing's revenue has been counted, on average. It stops at churn_value_days.
      - name: revenue_gain
        data_type: double
        description: Observed revenue per contact, less the control's. Null without amounts.
      - name: revenue_gain_low
        data_type: double
        description: The low end of its 95% interval.
      - name: revenue_gain_high
        data_type: double
        description: The high end of that interval.
      - name: profit_basis
        data_type: string
        description: observed, from what the arms spent; or, where no amounts are known, projected from the stated value.
      - name: incremental_profit
        data_type: double
        description: What contacting this arm earned over leaving it alone, after costs. It needs churn_margin where amounts are known, and otherwise a stated value.
      - name: incremental_profit_low
        data_type: double
        description: The low end of its 95% interval.
      - name: incremental_profit_high
        data_type: double
        description: The high end of that interval.
      - name: control_share
        data_type: double
        description: The share of all listings that are controls.
      - name: planned_control_share
        data_type: double
        description: The share that was planned. Null for an experiment without churn_control_share.
      - name: has_planned_sizes
        data_type: boolean
        description: False where chance would part those two shares so far less than once in 1,000. Null without a plan.
      - name: verdict
        data_type: string
        description: pays, not paid back yet or loses money; projected to pay or projected to lose money; without a profit, retains more or retains fewer; else no verdict yet, or arms are off plan.
      - name: more_customers_needed
        data_type: bigint
        description: While there is no verdict, how many more outcomes, in this arm and the control, would give one four times in five.
      - name: more_weeks_needed
        data_type: bigint
        description: The weeks until those outcomes are in, at one list a week. Null for an experiment.
