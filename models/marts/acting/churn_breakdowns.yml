models:
  - name: churn_breakdowns
    description: One row per listed customer and part of their score. The parts add up to all of their SHAP values.
    config:
      meta:
        row_order: customer_id, contribution desc, theme
    columns:
      - name: customer_id
        data_type: string
        description: The customer, as the input names them.
      - name: theme
        data_type: string
        description: A group of features that tell the same story. The smallest are joined as everything else.
      - name: contribution
        data_type: double
        description: The theme's SHAP value, in log-odds. Positive raises risk.
      - name: reason_rank
        data_type: integer
        description: Which of the customer's reasons tells of it. Null where none does.
