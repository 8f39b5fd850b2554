# Churn is cancellation. Add churn_events, and usage becomes features too.
churn_subscriptions: data/billing.csv
churn_subscriptions_columns: {started_at: period_start, ended_at: period_end, monthly_amount: mrr}
churn_horizon_days: 60
churn_margin: 0.8
churn_save_rate: 0.15
churn_contact_cost: 25
churn_capacity: 200
