models:
  - name: int_churn__customer_features
    description: >-
      One row per customer and snapshot of the cohort with a row in churn_customers: each usable attribute as it stood
      then, under its own name. A date becomes its age in days.
    columns:
      - name: days_since_signup
        description: Days since signed_up_at.
        config:
          meta:
            theme: tenure
            title: Days since sign-up
            phrase: "new: signed up {value:day} ago"
            risky: low
            when: "{value} <= 90"
      - name: stated_value
        description: The value role, which prices the list and is no feature.
      - name: segment
        description: The value of churn_segment, which is for reporting by and is no feature.
