models:
  - name: int_churn__activity_features
    description: >-
      One row per customer and snapshot of the cohort with events: how often, how lately and how regularly they were active, and what
      they spent. Each measure adds <name>_30, <name>_per_active_day, <name>_latest, <name>_mean and <name>_change.
    columns:
      - name: recency_days
        description: Days since the last active day.
        config:
          meta:
            theme: silence
            phrase: "silent for {value:day}"
            phrase_if_missing: never active
      - name: second_recency_days
        description: Days since the active day before that.
        config:
          meta:
            theme: silence
            phrase: "last two visits were {recency_days} and {value:day} ago"
            phrase_if_missing: "silent for {recency_days:day} since their only visit"
      - name: overdue_ratio
        description: recency_days over the mean gap.
        config:
          meta:
            theme: silence
            phrase: "usually returns every {gap_mean_days:day}, silent for {recency_days}"
            phrase_if_missing: "silent for {recency_days:day} since their only visit"
      - name: overdue_max_ratio
        description: recency_days over the longest gap.
        config:
          meta:
            theme: silence
            phrase: "silent for {recency_days:day}; their longest break was {gap_max_days}"
            phrase_if_missing: "silent for {recency_days:day} since their only visit"
      - name: days_since_first_activity
        description: Days since the first active day.
        config:
          meta:
            theme: tenure
            phrase: "first seen {value:day} ago"
            phrase_if_missing: never active
      - name: active_days_7
        description: Active days among the last 7.
        config:
          meta:
            theme: silence
            phrase: "active on {value} of the last 7 days"
      - name: active_days_14
        description: Active days among the last 14.
        config:
          meta:
            theme: silence
            is_steady: true
            phrase: "active on {value} of the last 14 days"
      - name: active_days_30
        description: Active days among the last 30.
        config:
          meta:
            theme: silence
            is_steady: true
            phrase: "active on {value} of the last 30 days"
      - name: active_days_60
        description: Active days among the last 60.
        config:
          meta:
            theme: silence
            phrase: "active on {value} of the last 60 days"
      - name: active_days_90
        description: Active days among the last 90.
        config:
          meta:
            theme: silence
            phrase: "active on {value} of the last 90 days"
      - name: active_days_180
        description: Active days among the last 180.
        config:
          meta:
            theme: habit
            phrase: "active on {value} of the last 180 days"
      - name: active_days_365
        description: Active days among the last 365.
        config:
          meta:
            theme: habit
            phrase: "active on {value:day} in the last year"
      - name: active_days_total
        description: Active days in all.
        config:
          meta:
            theme: habit
            phrase: "active on {value:day} in all"
      - name: active_days_prior_14
        description: Active days from 15 to 28 days back.
        config:
          meta:
            theme: trend
            phrase: "{active_days_14:active day} in the last two weeks, {value} in the two before"
      - name: active_weeks_12
        description: How many of the last 12 weeks had activity.
        config:
          meta:
            theme: silence
            phrase: "active in {value} of the last 12 weeks"
      - name: active_months_12
        description: The same for 12 spans of 30 days.
        config:
          meta:
            theme: habit
            phrase: "active in {value} of the last 12 months"
      - name: active_quarters_12
        description: The same for 12 spans of 91 days.
        config:
          meta:
            theme: habit
            phrase: "active in {value} of the last 12 quarters"
      - name: decayed_days_7
        description: Active days, each counting half as much every 7 days.
        config:
          meta:
            theme: silence
            phrase: "active on {active_days_14} of the last 14 days"
      - name: decayed_days_30
        description: Active days, each counting half as much every 30 days.
        config:
          meta:
            theme: silence
            phrase: "active on {active_days_60} of the last 60 days"
      - name: decayed_days_90
        description: Active days, each counting half as much every 90 days.
        config:
          meta:
            theme: habit
            phrase: "active on {active_days_180} of the last 180 days"
      - name: decayed_days_365
        description: Active days, each counting half as much every 365 days.
        config:
          meta:
            theme: habit
            phrase: "active on {active_days_365:day} in the last year"
      - name: active_days_per_month
        description: Active days for every 30 since a month before the first.
        config:
          meta:
            theme: habit
            phrase: "active on {active_days_total} of {days_since_first_activity:day} since first seen"
      - name: event_count_per_active_day
        description: Events on an average active day.
        config:
          meta:
            theme: depth
            is_steady: true
            phrase: "{value:event} per active day"
      - name: trend_14
        description: Active days in the last two weeks, less those in the two before.
        config:
          meta:
            theme: trend
            phrase: "{active_days_14:active day} in the last two weeks, {active_days_prior_14} in the two before"
      - name: trend_long
        description: decayed_days_30 over decayed_days_365.
        config:
          meta:
            theme: trend
            phrase: "{active_days_30} of their {active_days_total:active day} fell in the last month"
      - name: gap_mean_days
        description: The mean gap between active days. Like all gaps, null with only one.
        config:
          meta:
            theme: regularity
            phrase: "{value:day} between visits on average"
            phrase_if_missing: active on one day only
      - name: gap_max_days
        description: The longest gap.
        config:
          meta:
            theme: regularity
            phrase: "once stayed away for {value:day}"
            phrase_if_missing: active on one day only
      - name: gap_last_days
        description: The latest gap.
        config:
          meta:
            theme: regularity
            phrase: "took {value:day} to come back last time"
            phrase_if_missing: active on one day only
      - name: gap_variation
        description: The gaps' standard deviation over their mean.
        config:
          meta:
            theme: regularity
            phrase: "breaks average {gap_mean_days:day} and run up to {gap_max_days}"
            phrase_if_missing: active on one day only
      - name: earlier_silences
        description: Gaps longer than the horizon.
        config:
          meta:
            theme: regularity
            phrase: "{value:long break} before"
      - name: silence_share
        description: Their share of all gaps.
        config:
          meta:
            theme: regularity
            phrase: "{earlier_silences:long break} among {active_days_total:visit}"
            phrase_if_missing: active on one day only
      - name: spend_30
        description: The sum of amount over the last 30 days.
        config:
          meta:
            theme: spend
            is_steady: true
            phrase: "spent {value} in the last 30 days"
      - name: spend_90
        description: The sum of amount over the last 90 days.
        config:
          meta:
            theme: spend
            phrase: "spent {value} in the last 90 days"
      - name: spend_365
        description: The sum of amount over the last 365 days.
        config:
          meta:
            theme: spend
            phrase: "spent {value} in the last year"
      - name: spend_total
        description: The sum of amount in all.
        config:
          meta:
            theme: spend
            phrase: "spent {value} in all"
            phrase_if_missing: no spend on record
      - name: spend_per_active_day
        description: spend_total over active days.
        config:
          meta:
            theme: spend
            is_steady: true
            phrase: "spends {value} per active day"
            phrase_if_missing: no spend on record
      - name: spend_max_day
        description: The most spent on one day.
        config:
          meta:
            theme: spend
            phrase: "spent at most {value} in a day"
            phrase_if_missing: no spend on record
      - name: spend_last_day
        description: What was spent on the last active day.
        config:
          meta:
            theme: spend
            is_steady: true
            phrase: "spent {value} on their last visit"
            phrase_if_missing: no spend on record
      - name: refunds_total
        description: The sum of negative amounts, as a positive number.
        config:
          meta:
            theme: refunds
            phrase: "refunded {value} in all"
            phrase_if_missing: no refunds on record
