seeds:
  - name: churn_demo_parameters
    description: The demo's size and dates. Over the last fade_days of a lifetime, activity falls to fade_floor of its level.
    config: &demo_only
      enabled: >-
        {{ (var('churn_events', none) is none and var('churn_subscriptions', none) is none
        and var('churn_table', none) is none and var('churn_customers', none) is none
        and var('churn_demo', project_name == 'churn') is not false) | as_bool }}

  - name: churn_demo_channels
    description: Each channel's share of the demo's customers, and the mean of their exponential lifetime.
    config: *demo_only

  - name: churn_demo_plans
    description: Each plan's share of the demo's customers, their chance of being active on a day, and what they then spend.
    config: *demo_only
