models:
  - name: churn_reasons
    description: One row per listed customer and reason.
    config:
      meta:
        row_order: customer_id, reason_rank
    data_tests:
      - churn.has_key:
          name: key_of_churn_reasons
          arguments: {key: "customer_id, reason_rank"}
    columns:
      - name: customer_id
        data_type: string
        description: The customer, as the input names them.
      - name: reason_rank
        data_type: integer
        description: 1 is the strongest.
      - name: reason
        data_type: string
        description: The reason in words, with the customer's own figures.
      - name: theme
        data_type: string
        description: The group of features that tell the same story, or else value at stake or overall risk.
      - name: feature
        data_type: string
        description: The feature of that theme that the reason speaks of.
      - name: contribution
        data_type: double
        description: The theme's SHAP value, in log-odds. Null for value at stake and overall risk.
