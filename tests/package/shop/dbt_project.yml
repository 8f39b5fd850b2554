name: shop
profile: shop

vars:
  churn_events: stg_invoices
  churn_passive_event_types: [return]
  churn_active_days: 60
  churn_horizon_days: 45

models:
  churn:
    +schema: churn
