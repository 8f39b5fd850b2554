models:
  - name: int_churn__event_type_features
    description: >-
      One row per customer and snapshot of the cohort, with <type>_count_30, <type>_count_365 and <type>_recency_days
      for each named table and each of int_churn__event_types. Empty where there are neither.
