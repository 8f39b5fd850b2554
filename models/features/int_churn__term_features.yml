models:
  - name: int_churn__term_features
    description: >-
      One row per customer and snapshot of the cohort: their main subscription, which is the dearest, and when its term
      ends. That is worked out from term_months or from earlier periods, never from the running row's own end.
    columns:
      - name: subscription_plan
        description: The main subscription's plan.
        config:
          meta:
            theme: plan
            title: Plan
            phrase: "on the {value} plan"
            is_steady: true
      - name: days_since_renewal
        description: Days since its running period began.
        config:
          meta:
            theme: renewal
            title: Days since the last renewal
      - name: months_per_term
        description: How long its term is. A week is a quarter of a month.
        config:
          meta:
            theme: plan
            title: Length of term
            phrase: "on a term of {value:month}"
      - name: days_to_renewal
        description: Days until the term ends.
        config:
          meta:
            theme: renewal
            title: Days until renewal
            phrase: "up for renewal on {value:date}"
            value: "-{value}"
            risky: low
            stands_alone: true
            when: "{is_due} = 1"
      - name: is_due
        description: Whether the term ends within the horizon.
        config:
          meta:
            theme: renewal
            title: Due to renew
