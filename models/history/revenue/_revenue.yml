models:
  - name: int_churn__paid_spans
    description: One row per paid billing row, with the days that it covers. end_date is the first day after them.

  - name: int_churn__revenue
    description: >-
      One row per amount, spread evenly over the days that it was earned in: an order's own day, or a subscription's
      period. Empty where no input has amounts.

  - name: int_churn__customer_months
    description: >-
      One row per customer and finished month in which they had an event, or at whose end they held a paid subscription.
      Where the log's rows are quarterly, a quarter stands in for the month.
