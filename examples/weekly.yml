# make build VARS=examples/weekly.yml
# The real weekly run. Leave churn_as_of unset, so that it follows the data.
churn_events: data/orders.parquet
churn_do_not_contact: data/opted_out.csv

churn_record: true
# Back this folder up: nothing else says who was contacted and who was held out.
churn_record_dir: record
churn_capacity: 500
churn_control_share: 0.1

churn_margin: 0.4
churn_save_rate: 0.2
churn_offer_cost: 10
churn_contact_cost: 1
