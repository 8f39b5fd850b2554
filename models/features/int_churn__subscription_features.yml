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
            title: Days since first subscribing
            phrase: "new: first subscribed {value:day} ago"
            risky: low
            when: "{value} <= 90"
      - name: days_subscribed_unbroken
        description: Days since the last lapse ended, or else since the first paid row.
        config:
          meta:
            theme: tenure
            title: Days subscribed without a break
      - name: open_subscriptions
        description: Paid rows that are running.
        config:
          meta:
            theme: renewal
            title: Running subscriptions
      - name: earlier_lapses
        description: Gaps in paying that were longer than the grace period.
        config:
          meta:
            theme: lapses
            title: Earlier lapses
            phrase: "lapsed {value:time} before"
            risky: high
      - name: unpaid_periods
        description: Trials and free periods.
        config:
          meta:
            theme: trials
            title: Trials and free periods
            phrase: "has had {value:trial or free period}"
            risky: high
      - name: monthly_amount
        description: The price of the running rows together.
        config:
          meta:
            theme: plan
            title: Monthly price
            is_steady: true
      - name: plan_changes
        description: Times that one paid plan took the place of another.
        config:
          meta:
            theme: plan changes
            title: Changes of plan
            phrase: "changed plan {value:time}"
            risky: high
            when: "{days_since_plan_change} <= 180"
      - name: upgrades
        description: Rises in price, of over 1% within a plan.
        config:
          meta:
            theme: plan changes
            title: Rises in price
      - name: downgrades
        description: Falls in price.
        config:
          meta:
            theme: plan changes
            title: Falls in price
            phrase: "downgraded {value:time}"
            risky: high
            when: "{days_since_plan_change} <= 180"
      - name: days_since_plan_change
        description: Days since the plan or price last changed.
        config:
          meta:
            theme: plan changes
            title: Days since the plan or price changed
            phrase: "their plan or price changed {value:day} ago"
            stands_alone: true
            when: "{value} <= 60"

  - name: int_churn__known_periods
    description: >-
      One row per customer, snapshot and billing period as it was known then, beside the periods before it.

  - name: int_churn__plan_switches
    description: One row per customer, snapshot and earlier time that a plan took the place of another.
