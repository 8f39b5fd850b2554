models:
  - name: int_churn__revenue_calendar
    description: >-
      One row per snapshot of the revenue forecast. The test fit learns from `train`, whose labels were final by the
      test snapshot. Those `between` serve the live fit alone. Empty where no input has amounts.

  - name: int_churn__revenue_cohort
    description: One row per sampled customer and snapshot.

  - name: int_churn__revenue_labels
    description: That cohort's revenue within the horizon (early), after it (later), and in the second half of that (last).

  - name: int_churn__revenue_rows
    description: The cohort with those labels, and the same features as the risk model has.

  - name: int_churn__revenue_models
    description: One row per stage of fitting, test and live, with the stored model.
    config:
      enabled: "{{ (var('churn_table', none) is none) | as_bool }}"

  - name: int_churn__held_out_revenue
    description: The test fit's forecasts, for the revenue cohort and, as split `example`, for the risk model's test rows.
    config:
      enabled: "{{ (var('churn_table', none) is none) | as_bool }}"
