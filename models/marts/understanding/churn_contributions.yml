models:
  - name: churn_contributions
    description: One row per feature for a sample of 1,000 scored customers, with the champion's SHAP values.
    config:
      meta:
        row_order: feature, customer_id
    columns:
      - name: customer_id
        data_type: string
        description: The customer, as the input names them.
      - name: feature
        data_type: string
        description: The feature, by the name that the input gives it.
      - name: value_number
        data_type: double
        description: The customer's value, where the feature is a number.
      - name: value_text
        data_type: string
        description: The customer's value, where the feature is a category.
      - name: contribution
        data_type: double
        description: The SHAP value, in log-odds. Positive raises risk.
