# make build VARS=examples/offers.yml
# A weekly run that spends a budget across three offers, and learns whom each one moves.
churn_events: data/orders.parquet
churn_record: true
churn_margin: 0.4

churn_offers:
  - {name: email, save_rate: 0.05, contact_cost: 0.1}
  - {name: call, save_rate: 0.3, contact_cost: 8}
  - {name: voucher, save_rate: 0.2, contact_cost: 0.1, discount: 0.15}
churn_budget: 5000
churn_capacity: 2000
# More controls cost a few saves now, and show sooner whom each offer moves.
churn_control_share: 0.3
