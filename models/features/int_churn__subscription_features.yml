models:
  - name: int_churn__subscription_features
    description: >-
      One row per customer and snapshot of the cohort: tenure, price moves and lapses. No end or change from the
      snapshot on shows.
    columns:
      - name: days_since_first_subscription
        description: Days since the first billing row began, paid or not.
        config:
          meta:
            theme: tenure
            phrase: "first subscribed {value:day} ago"
      - name: days_subscribed_unbroken
        description: Days since the last lapse ended, or else since the first paid row.
        config:
          meta:
            theme: tenure
            phrase: "subscribed for {value:day} without a break"
      - name: open_subscriptions
        description: Paid rows that are running.
        config:
          meta:
            theme: renewal
            phrase: "{value:open subscription}"
      - name: earlier_lapses
        description: Gaps in paying that were longer than the grace period.
        config:
          meta:
            theme: lapses
            phrase: "lapsed {value:time} before"
      - name: unpaid_periods
        description: Trials and free periods.
        config:
          meta:
            theme: trials
            phrase: "{value:trial or free period}"
      - name: monthly_amount
        description: The price of the running rows together.
        config:
          meta:
            theme: plan
            is_steady: true
            phrase: "pays {value} a month"
            phrase_if_missing: no price on record
      - name: plan_changes
        description: Times that one paid plan took the place of another.
        config:
          meta:
            theme: plan changes
            phrase: "changed plan {value:time}"
      - name: upgrades
        description: Rises in price, of over 1% within a plan.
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

  - name: int_churn__known_periods
    description: >-
      One row per customer, snapshot and billing period as it was known then, beside the periods before it.

  - name: int_churn__plan_switches
    description: One row per customer, snapshot and earlier time that a plan took the place of another.
