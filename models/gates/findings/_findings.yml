models:
  - name: int_churn__findings
    description: >-
      One row per finding of the gates before training. A view, so that no step acts on an earlier run's verdict.
