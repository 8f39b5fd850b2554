models:
  - name: churn_cohorts
    description: >-
      One row per cohort, finished month since, and segment, all observed. Customers and revenue are as in
      churn_trends.
    config:
      meta:
        row_order: cohort_month, months_since, segment
    columns:
      - name: cohort_month
        data_type: date
        description: The month in which they were first customers. The data's first month also holds all who came before it.
      - name: months_since
        data_type: integer
        description: 0 for that month itself.
      - name: segment
        data_type: string
        description: The customers' value of churn_segment today, or all where that is not set.
      - name: cohort_customers
        data_type: bigint
        description: How many the cohort began with.
      - name: customers
        data_type: bigint
        description: How many of them are customers in this month, those who came back included.
      - name: retention_rate
        data_type: double
        description: Their share.
      - name: revenue
        data_type: double
        description: The cohort's revenue in this month. Null without amounts.
