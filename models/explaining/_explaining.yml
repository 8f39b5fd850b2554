models:
  - name: int_churn__column_profile
    description: One row per feature column, with its missing share, skew, AUC alone and strongest correlate.

  - name: int_churn__contributions
    description: One row per feature for a sample of scored customers, with the live model's SHAP value.

  - name: int_churn__importances
    description: One row per feature and method, by permutation on validation rows and by gain.

  - name: int_churn__listed_rows
    description: >-
      Only listed customers get reasons: SHAP costs many times what a score does.

  - name: int_churn__reasons
    description: >-
      One row per listed customer and reason. Only they get reasons, as SHAP costs many times what a score does.

  - name: int_churn__what_if_scores
    description: One row per entry of churn_what_if and scored customer.
