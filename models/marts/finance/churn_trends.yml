models:
  - name: churn_trends
    description: >-
      One row per finished month and segment, all observed. A customer is someone active in the month, with the
      month's revenue, or a subscriber at its end, with their monthly amount. Opening plus new, returned and
      expansion, less contraction and churned, is closing. Revenue is null without amounts.
    config:
      meta:
        row_order: month, segment
    columns:
      - name: month
        data_type: date
        description: Its first day. Where the log's rows are quarterly, the quarter's.
      - name: segment
        data_type: string
        description: The customers' value of churn_segment today, or all where that is not set.
      - name: opening_customers
        data_type: bigint
        description: Those of the month before.
      - name: new_customers
        data_type: bigint
        description: Those seen for the first time. In the data's first month, that is everyone.
      - name: returned_customers
        data_type: bigint
        description: Those back after a month or more away.
      - name: expansion_customers
        data_type: bigint
        description: Those of both months whose revenue rose.
      - name: contraction_customers
        data_type: bigint
        description: Those of both months whose revenue fell.
      - name: churned_customers
        data_type: bigint
        description: Those of the month before who are not in this one. This goes by the calendar, not by the horizon.
      - name: closing_customers
        data_type: bigint
        description: Those of this month.
      - name: opening_revenue
        data_type: double
        description: The revenue of the month before.
      - name: new_revenue
        data_type: double
        description: From new customers.
      - name: returned_revenue
        data_type: double
        description: From returned customers.
      - name: expansion_revenue
        data_type: double
        description: The rises among the rest.
      - name: contraction_revenue
        data_type: double
        description: The falls among the rest, as a positive amount.
      - name: churned_revenue
        data_type: double
        description: What churned customers had brought, as a positive amount.
      - name: closing_revenue
        data_type: double
        description: The revenue of this month.
      - name: customer_retention
        data_type: double
        description: The share of opening customers who did not churn. Null where the data covers only a part of the month before.
      - name: gross_retention
        data_type: double
        description: The share of opening revenue left after churn and contraction.
      - name: net_retention
        data_type: double
        description: The same, with expansion.
