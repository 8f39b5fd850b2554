models:
  - name: churn_outcomes
    description: >-
      One row per recorded listing, with what has been observed of it so far.
    config:
      meta:
        row_order: snapshot_date, customer_id
    columns:
      - name: customer_id
        data_type: string
        description: The customer.
      - name: snapshot_date
        data_type: date
        description: The date of the list.
      - name: arm
        data_type: string
        description: contact or control.
      - name: offer
        data_type: string
        description: The offer that they were given. Null for a control.
      - name: retained
        data_type: boolean
        description: Whether they stayed through the horizon that they were listed for. Null until that is known.
      - name: revenue
        data_type: double
        description: Their revenue from the listing on. Null without amounts, and for this build's own list.
      - name: revenue_days
        data_type: integer
        description: The days that it covers, up to churn_value_days.
      - name: is_revenue_final
        data_type: boolean
        description: Whether it covers all of churn_value_days.
      - name: cost
        data_type: double
        description: What this contact has cost, with the offer if they took it. Zero for a control.
      - name: later_cost
        data_type: double
        description: What later contacts of the same customer have cost within those days.
