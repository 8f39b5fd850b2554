# Churn is cancellation. Add churn_events, and usage becomes features too. examples/stripe makes these rows from Stripe's.
churn_subscriptions: data/billing.csv
churn_subscriptions_columns: {started_at: period_start, ended_at: period_end, monthly_amount: mrr, notice_at: cancelled_at}
# A failed payment calls for dunning, not for an offer.
churn_ignored_end_reasons: [paused, payment_failed]
churn_margin: 0.8
churn_save_rate: 0.15
churn_contact_cost: 25
churn_capacity: 200
