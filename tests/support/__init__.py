"""What the tests share: running dbt, making logs, and the oracle."""
