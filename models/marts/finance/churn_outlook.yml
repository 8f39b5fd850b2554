models:
  - name: churn_outlook
    description: >-
      One row per segment, with the revenue forecast from today's scored customers. New and lapsed customers, and
      those who have given notice, are not in it. Empty without amounts.
    config:
      meta:
        row_order: segment
    columns:
      - name: segment
        data_type: string
        description: A value of churn_segment, or all where that is not set.
      - name: snapshot_date
        data_type: date
        description: The first day of the forecast.
      - name: value_days
        data_type: integer
        description: The days that it covers.
      - name: customers
        data_type: bigint
        description: The scored customers.
      - name: expected_revenue
        data_type: double
        description: Forecast, with their churn allowed for.
      - name: expected_revenue_low
        data_type: double
        description: The low end of a 95% interval, from how far off past dates' totals were, and from chance.
      - name: expected_revenue_high
        data_type: double
        description: The high end of that interval.
      - name: revenue_at_risk
        data_type: double
        description: Forecast. How much more they would spend in those days if none of them churned within the horizon, before any margin.
      - name: is_season_seen
        data_type: boolean
        description: Whether the same weeks a year earlier are among those past dates. If not, a peak or a lull can fall outside the interval.
      - name: year_ago_ratio
        data_type: double
        description: Observed. All segments' revenue in those weeks a year earlier, over what this method forecast for them.
