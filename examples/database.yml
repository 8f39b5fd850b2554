# make build VARS=examples/database.yml
# The weekly run, from and to the database at $CHURN_DATABASE_URL. docs/database.md has the set-up.
churn_events: database('sales.orders')
churn_database_schema: retention

churn_record: true
churn_capacity: 500
