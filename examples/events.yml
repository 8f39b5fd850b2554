# An order log, for customers who buy every month or two.
churn_events: data/orders.csv
churn_events_columns: {customer_id: Customer, event_at: Order Date, amount: Total}
churn_active_days: 90
churn_horizon_days: 60

# Without these the list is ranked by revenue at risk, and shows no profit.
churn_margin: 0.4
churn_save_rate: 0.2
churn_offer_cost: 10
churn_contact_cost: 1
