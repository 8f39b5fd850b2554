from support.builds import dbt


def test_the_telco_workbook_fails_on_its_three_leaks_and_no_other_column(public_data, tmp_path):
    settings = {
        "churn_table": public_data / "telco" / "Telco_customer_churn.xlsx",
        "churn_table_columns": {"customer_id": "CustomerID", "churned": "Churn Value"},
    }
    build = dbt(tmp_path, settings)
    named = set(build.warehouse("from gate_churn__leak_screen")["subject"])

    assert build.failed_gates == {"leak_screen"}
    assert named == {"Churn Label", "Churn Reason", "Churn Score"}
