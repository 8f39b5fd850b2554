models:
  - name: int_churn__calendar
    description: One row per snapshot. Each split starts only once the labels of the one before are final.

  - name: int_churn__coverage
    description: >-
      One row: the days that the data covers, and how late its rows arrive.

  - name: int_churn__daily_volume
    description: One row per day with events or new subscriptions, strays marked.

  - name: int_churn__events
    description: >-
      The events that this run may see: no strays, and nothing from the as-of date on.

  - name: int_churn__subscriptions
    description: >-
      The billing rows that this run may see: no start or end from the as-of date on.
