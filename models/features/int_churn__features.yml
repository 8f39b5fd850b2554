models:
  - name: int_churn__features
    description: >-
      One row per customer and snapshot of the cohort, with every family's features. A column's `meta` says how it reads as a
      reason. A customer's reasons come from different themes, and features that measure one thing share a theme, since a
      model may play them off against each other. In a phrase, {value} is the feature, {other_feature} another, and
      `:day` adds a unit.
    columns:
      - name: tenure_days
        description: Days since sign-up, or else since the first subscription or activity.
        config:
          meta:
            theme: tenure
            phrase: "a customer for {value:day}"
