models:
  - name: int_churn__subscription_features
    description: >-
      One row per customer and snapshot of the cohort: tenure, plan, price moves and lapses. No end or change from the
      snapshot on shows.
    columns:
      - name: days_since_first_subscription
        description: Days since the first billing row began.
        config:
          meta:
            theme: tenure
            phrase: "first subscribed {value:day} ago"
      - name: days_subscribed_unbroken
        description: Days since the last lapse ended, or else since the first row.
        config:
          meta:
            theme: tenure
            phrase: "subscribed for {value:day} without a break"
      - name: days_since_renewal
        description: Days since the latest row began.
        config:
          meta:
            theme: renewal
            phrase: "current term began {value:day} ago"
      - name: open_subscriptions
        description: Rows that have not ended.
        config:
          meta:
            theme: renewal
            phrase: "{value:open subscription}"
      - name: earlier_lapses
        description: Times that the customer left and came back.
        config:
          meta:
            theme: lapses
            phrase: "lapsed {value:time} before"
      - name: subscription_plan
        description: The latest plan.
        config:
          meta:
            theme: plan
            is_steady: true
            phrase: "on the {value} plan"
            phrase_if_missing: no plan on record
      - name: monthly_amount
        description: The price of the open rows, or else the last one known.
        config:
          meta:
            theme: plan
            is_steady: true
            phrase: "pays {value} a month"
            phrase_if_missing: no price on record
      - name: plan_changes
        description: Rows whose plan differs from the one before.
        config:
          meta:
            theme: plan changes
            phrase: "changed plan {value:time}"
      - name: upgrades
        description: Rises in price.
        config:
          meta:
            theme: plan changes
            phrase: "upgraded {value:time}"
      - name: downgrades
        description: Falls in price.
        config:
          meta:
            theme: plan changes
            phrase: "downgraded {value:time}"
      - name: days_since_plan_change
        description: Days since the plan or price last changed.
        config:
          meta:
            theme: plan changes
            phrase: "changed plan {value:day} ago"
            phrase_if_missing: never changed plan
