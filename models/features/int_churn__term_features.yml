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
            is_steady: true
            phrase: "on the {value} plan"
            phrase_if_missing: no plan on record
      - name: days_since_renewal
        description: Days since its running period began.
        config:
          meta:
            theme: renewal
            phrase: "current period began {value:day} ago"
      - name: months_per_term
        description: How long its term is. A week is a quarter of a month.
        config:
          meta:
            theme: plan
            phrase: "on a term of {value:month}"
            phrase_if_missing: no term known
      - name: days_to_renewal
        description: Days until the term ends.
        config:
          meta:
            theme: renewal
            phrase: "renews in {value:day}"
            phrase_if_missing: no renewal date known
      - name: is_due
        description: Whether the term ends within the horizon.
        config:
          meta:
            theme: renewal
            phrase: "renews in {days_to_renewal:day}"
            phrase_if_missing: no renewal date known
