models:
  - name: int_churn__cohort
    description: >-
      The rows that get features: everyone tested or scored, and on a large log a sample of the rest.

  - name: int_churn__population
    description: One row per customer and snapshot at which they could still churn.
