models:
  - name: int_churn__paid_spans
    description: One row per paid billing row, with the days that it covers. end_date is the first day after them.

  - name: int_churn__revenue
    description: >-
      One row per amount, spread evenly over the days that it was earned in: an order's own day, or a subscription's
      period. Empty where no input has amounts.
