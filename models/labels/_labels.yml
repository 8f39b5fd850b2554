models:
  - name: int_churn__labels
    description: One row per customer and snapshot whose label is final.

  - name: int_churn__returns
    description: >-
      One row: of the past churners who have had time to come back, how many did.
