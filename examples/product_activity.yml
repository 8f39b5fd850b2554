# An app's event stream, which arrives late and holds duplicates, with a table of accounts.
churn_events: data/events/*.parquet
churn_events_columns:
  customer_id: account_id
  event_at: occurred_at
  recorded_at: loaded_at
  event_type: name
  event_id: message_id
  measures: [minutes]
churn_passive_event_types: [email sent]
churn_timezone: America/New_York

churn_customers: data/accounts.csv
churn_customers_columns: {customer_id: account_id, signed_up_at: created_at}
# These never change, so today's value also held in the past.
churn_static_attributes: [channel, country]
