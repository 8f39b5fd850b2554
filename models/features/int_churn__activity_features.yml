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
            title: Days since last active
            phrase: "last active {value:day} ago"
            phrase_if_missing: never active
            risky: high
            usual: "case when {active_days_total} >= 3 then {gap_mean_days} end"
            usual_phrase: "usually every {usual:day}"
            when: "{value} >= greatest(7, coalesce({usual}, 0))"
      - name: second_recency_days
        description: Days since the active day before that.
        config:
          meta:
            theme: silence
            title: Days since the last active day but one
      - name: overdue_ratio
        description: recency_days over the mean gap.
        config:
          meta:
            theme: silence
            title: Silence against their usual gap
      - name: overdue_max_ratio
        description: recency_days over the longest gap.
        config:
          meta:
            theme: silence
            title: Silence against their longest gap
      - name: days_since_first_activity
        description: Days since the first active day.
        config:
          meta:
            theme: tenure
            title: Days since first active
            phrase: "new: first active {value:day} ago"
            risky: low
            when: "{value} <= 90 and {active_days_total} > 1"
      - name: active_days_7
        description: Active days among the last 7.
        config:
          meta:
            theme: silence
            title: Active days in the last 7
      - name: active_days_14
        description: Active days among the last 14.
        config:
          meta:
            theme: silence
            title: Active days in the last 14
            is_steady: true
      - name: active_days_30
        description: Active days among the last 30.
        config:
          meta:
            theme: silence
            title: Active days in the last 30
            phrase: "{value:active day} in the last 30 days"
            risky: low
            story: activity
            usual: >-
              case when {days_since_first_activity} >= 90 and {active_days_total} - {value} >= 5
              then round(30 * ({active_days_total} - {value}) / ({days_since_first_activity} - 30)) end
            when: "{value} > 0 and {days_since_first_activity} >= 30 and coalesce({usual} >= 3, true)"
            is_steady: true
      - name: active_days_60
        description: Active days among the last 60.
        config:
          meta:
            theme: silence
            title: Active days in the last 60
      - name: active_days_90
        description: Active days among the last 90.
        config:
          meta:
            theme: silence
            title: Active days in the last 90
            phrase: "{value:active day} in the last 90 days"
            risky: low
            story: activity
            usual: >-
              case when {days_since_first_activity} >= 180 and {active_days_total} - {value} >= 5
              then round(90 * ({active_days_total} - {value}) / ({days_since_first_activity} - 90)) end
            when: "{value} > 0 and {days_since_first_activity} >= 90"
      - name: active_days_180
        description: Active days among the last 180.
        config:
          meta:
            theme: habit
            title: Active days in the last 180
      - name: active_days_365
        description: Active days among the last 365.
        config:
          meta:
            theme: habit
            title: Active days in the last year
      - name: active_days_total
        description: Active days in all.
        config:
          meta:
            theme: habit
            title: Active days in all
            phrase: "only {value:active day} on record"
            risky: low
            story: activity
      - name: active_days_prior_14
        description: Active days from 15 to 28 days back.
        config:
          meta:
            theme: trend
            title: Active days two to four weeks ago
      - name: active_weeks_12
        description: How many of the last 12 weeks had activity.
        config:
          meta:
            theme: silence
            title: Active weeks in the last 12
      - name: active_months_12
        description: The same for 12 spans of 30 days.
        config:
          meta:
            theme: habit
            title: Active months in the last 12
      - name: active_quarters_12
        description: The same for 12 spans of 91 days.
        config:
          meta:
            theme: habit
            title: Active quarters in the last 12
      - name: active_days_year_ago
        description: Active days in the horizon that began 52 weeks before the snapshot. Null for those who came since.
        config:
          meta:
            theme: season
            title: Active days at this time last year
            phrase: "also stayed away at this time last year"
            risky: low
            when: "{value} = 0"
      - name: decayed_days_7
        description: Active days, each counting half as much every 7 days.
        config:
          meta:
            theme: silence
            title: Activity, weighted to the last week
      - name: decayed_days_30
        description: Active days, each counting half as much every 30 days.
        config:
          meta:
            theme: silence
            title: Activity, weighted to the last month
      - name: decayed_days_90
        description: Active days, each counting half as much every 90 days.
        config:
          meta:
            theme: habit
            title: Activity, weighted to the last quarter
      - name: decayed_days_365
        description: Active days, each counting half as much every 365 days.
        config:
          meta:
            theme: habit
            title: Activity, weighted to the last year
      - name: active_days_per_month
        description: Active days for every 30 since a month before the first.
        config:
          meta:
            theme: habit
            title: Active days a month
      - name: event_count_per_active_day
        description: Events on an average active day.
        config:
          meta:
            theme: depth
            title: Events per active day
            phrase: "{value:event} per active day"
            risky: low
            when: "{active_days_total} >= 3"
            is_steady: true
      - name: trend_14
        description: Active days in the last two weeks, less those in the two before.
        config:
          meta:
            theme: trend
            title: Change over the last two weeks
            phrase: "{value:active day} in the last 14 days"
            value: "{active_days_14}"
            risky: low
            story: activity
            usual: "{active_days_prior_14}"
            usual_phrase: "{usual} in the 14 before"
            when: "{value} > 0 and {usual} >= {value} + 3"
      - name: trend_long
        description: decayed_days_30 over decayed_days_365.
        config:
          meta:
            theme: trend
            title: The last month against the year
      - name: gap_mean_days
        description: The mean gap between active days. Like all gaps, null with only one.
        config:
          meta:
            theme: regularity
            title: Usual gap between active days
            phrase: "active only every {value:day}"
            risky: high
            story: activity
            when: "{active_days_total} >= 3 and {value} >= 7"
      - name: gap_max_days
        description: The longest gap.
        config:
          meta:
            theme: regularity
            title: Longest gap
            phrase: "once stayed away for {value:day}"
            risky: high
            when: "{value} >= greatest(14, {recency_days})"
      - name: gap_last_days
        description: The latest gap.
        config:
          meta:
            theme: regularity
            title: Latest gap
            phrase: "took {value:day} to come back last time"
            risky: high
            usual: "case when {active_days_total} >= 4 then {gap_mean_days} end"
            when: "{value} >= 14"
      - name: gap_variation
        description: The gaps' standard deviation over their mean.
        config:
          meta:
            theme: regularity
            title: Unevenness of gaps
      - name: earlier_silences
        description: Gaps longer than the horizon.
        config:
          meta:
            theme: regularity
            title: Earlier long breaks
      - name: silence_share
        description: Their share of all gaps.
        config:
          meta:
            theme: regularity
            title: Share of gaps that were long
      - name: spend_30
        description: The sum of amount over the last 30 days.
        config:
          meta:
            theme: spend
            title: Spend in the last 30 days
            phrase: "spent {value:money} in the last 30 days"
            story: activity
            risky: low
            usual: >-
              case when {days_since_first_activity} >= 90 and {active_days_total} >= 4
              then 30 * ({spend_total} - {value}) / ({days_since_first_activity} - 30) end
            when: "{value} > 0 and {recency_days} <= 10 and {days_since_first_activity} >= 30"
            is_steady: true
      - name: spend_90
        description: The sum of amount over the last 90 days.
        config:
          meta:
            theme: spend
            title: Spend in the last 90 days
            phrase: "spent {value:money} in the last 90 days"
            story: activity
            risky: low
            usual: >-
              case when {days_since_first_activity} >= 180 and {active_days_total} >= 4
              then 90 * ({spend_total} - {value}) / ({days_since_first_activity} - 90) end
            when: "{value} > 0 and {recency_days} <= 30 and {days_since_first_activity} >= 90"
      - name: spend_365
        description: The sum of amount over the last 365 days.
        config:
          meta:
            theme: spend
            title: Spend in the last year
      - name: spend_total
        description: The sum of amount in all.
        config:
          meta:
            theme: spend
            title: Spend in all
      - name: spend_per_active_day
        description: spend_total over active days.
        config:
          meta:
            theme: spend
            title: Spend per active day
            phrase: "spends {value:money} per active day"
            risky: low
            when: "{value} > 0"
            is_steady: true
      - name: spend_max_day
        description: The most spent on one day.
        config:
          meta:
            theme: spend
            title: Most spent in a day
      - name: spend_last_day
        description: What was spent on the last active day.
        config:
          meta:
            theme: spend
            title: Spend on the last active day
            phrase: "spent {value:money} last time"
            risky: low
            usual: "case when {active_days_total} >= 4 then {spend_per_active_day} end"
            when: "{value} > 0"
            is_steady: true
      - name: refunds_total
        description: The sum of negative amounts, as a positive number.
        config:
          meta:
            theme: refunds
            title: Refunds in all
            phrase: "refunded {value:money} in all"
            risky: high
            when: "{value} >= 0.05 * {spend_total}"
