# One row per customer with a churn flag: IBM's Telco workbook.
churn_table: data/Telco_customer_churn.xlsx
churn_table_columns: {customer_id: CustomerID, churned: Churn Value}
# The leak screen names these three, which were all written after the customer left.
churn_exclude_features: [Churn Reason, Churn Score, Churn Label]
churn_what_if: {Contract: Two year}
