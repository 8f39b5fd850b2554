models:
  - name: int_churn__column_profile
    description: One row per feature column, with its missing share, skew, AUC alone and strongest correlate.

  - name: int_churn__contributions
    description: One row per feature for a sample of scored customers, with the live model's SHAP value.

  - name: int_churn__importances
    description: One row per feature and method, by permutation on validation rows and by gain.
