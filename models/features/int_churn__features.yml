models:
  - name: int_churn__features
    description: >-
      One row per customer and snapshot of the cohort, with every family's features. A column's `meta` says how it reads as a
      reason, as docs/development.md describes.
    columns:
      - name: tenure_days
        description: Days since sign-up, or else since the first subscription or activity.
        config:
          meta:
            theme: tenure
            title: Days as a customer
