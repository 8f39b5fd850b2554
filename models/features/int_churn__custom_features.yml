models:
  - name: int_churn__custom_features
    description: >-
      At most one row per customer and snapshot, from the user's macro default__churn_custom_features. Empty without one.
