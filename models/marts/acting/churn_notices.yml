models:
  - name: churn_notices
    description: >-
      One row per paying customer who has given notice. They are not scored or listed, and it includes those who opted out.
    config:
      meta:
        row_order: end_date, customer_id
    data_tests:
      - churn.has_key:
          name: key_of_churn_notices
          arguments: {key: "customer_id"}
    columns:
      - name: customer_id
        data_type: string
        description: The customer, as the input names them.
      - name: notice_date
        data_type: date
        description: When they gave notice.
      - name: end_date
        data_type: date
        description: When the running row ends. Null where it has no end yet.
      - name: monthly_amount
        data_type: double
        description: The price of what they gave notice on.
