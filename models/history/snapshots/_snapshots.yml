models:
  - name: int_churn__labels
    description: One row per customer and snapshot whose label is final.

  - name: int_churn__returns
    description: >-
      One row: of the past churners who have had time to come back, how many did.

  - name: int_churn__cohort
    description: >-
      The rows that get features: everyone tested or scored, and on a large log a sample of the rest.

  - name: int_churn__population
    description: One row per customer and snapshot at which they could still churn.

  - name: int_churn__calendar
    description: One row per snapshot. Each split starts only once the labels of the one before are final.

  - name: int_churn__training_start
    description: One row, for the build that last began to train.

  - name: int_churn__horizon_guide
    description: One row per candidate horizon.

  - name: int_churn__subscribers
    description: One row per customer and snapshot at which they hold a paid subscription, notice or not.

  - name: int_churn__endings
    description: One row per member of a labelled population who holds no subscription when the horizon ends, and why.
