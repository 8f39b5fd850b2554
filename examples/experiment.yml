# make build VARS=examples/experiment.yml
# Measures a trial that was run elsewhere. Add these to the vars for your own data, or the demo
# is built beside it.
churn_experiment: data/trial.csv
churn_experiment_columns: {customer_id: account, arm: group, retained: renewed}
churn_control_arm: no offer
# The share that was meant to be controls. Without it, the sizes of the arms are not checked.
churn_control_share: 0.2

churn_customer_value: 200
churn_offer_cost: 10
churn_contact_cost: 1
