"""What a BI tool and `dbt docs` find, and the queries in docs/bi.md."""

import json
import re
import shutil

import pytest

from support.builds import PROJECT, dbt

QUERIES = re.findall(r"```sql\n(.*?)```", (PROJECT / "docs" / "bi.md").read_text(), re.DOTALL)


def test_the_five_queries_answer_their_questions(table_build):
    first, at_risk, models, earnings, reasons = map(table_build.marts, QUERIES)
    run = table_build.one("from churn_run")
    scores = table_build.marts("from churn_scores")

    assert list(first["priority"]) == list(range(1, 101))
    assert first["expected_profit"][0] == scores["expected_profit"].max()
    assert at_risk["customers"].sum() == run["customers_scored"]
    assert at_risk["value_at_risk"].sum() == pytest.approx(200 * scores["churn_probability"].sum())
    assert list(models.query("is_champion")["model_name"]) == [run["model_name"]]
    assert {"logistic", "one_column"} <= set(models["model_name"])
    assert earnings.set_index("save_rate")["profit"][0.3] == pytest.approx(run["expected_profit"])
    assert reasons["customers"].sum() == run["customers_listed"]
    assert reasons["expected_profit"].sum() == pytest.approx(run["expected_profit"])


def test_the_five_queries_work_without_money_settings(events_build):
    assert [events_build.marts(query).empty for query in QUERIES] == [False] * 5


@pytest.fixture(scope="module")
def documented(demo_build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("docs")
    shutil.copy(demo_build.folder / "warehouse.duckdb", folder)
    target = dbt(folder, {}, "docs", "generate").check().folder / "target"
    assert (target / "index.html").exists()
    return [json.loads((target / name).read_text()) for name in ("manifest.json", "catalog.json")]


def marts_in(nodes):
    return [node for node in nodes if node["fqn"][:2] == ["churn", "marts"] and "access" in node]


def test_every_mart_and_column_is_described_even_when_its_feature_is_off(documented):
    manifest, _ = documented
    disabled = [node for nodes in manifest["disabled"].values() for node in nodes]
    marts = marts_in([*manifest["nodes"].values(), *disabled])
    assert len(marts) == len(list((PROJECT / "models" / "marts").rglob("*.sql")))
    for mart in marts:
        descriptions = [column["description"] for column in mart["columns"].values()]
        assert descriptions, mart["name"]
        assert all([mart["description"], *descriptions]), mart["name"]


def test_the_descriptions_reach_the_published_database(documented, demo_build):
    manifest, catalog = documented
    marts = marts_in(manifest["nodes"].values())
    assert {mart["unique_id"] for mart in marts} <= set(catalog["nodes"])

    tables = demo_build.marts("select table_name, comment from duckdb_tables()")
    assert dict(tables.to_numpy()) == {mart["name"]: mart["description"] for mart in marts}
    columns = demo_build.marts(
        "select table_name, column_name, comment from duckdb_columns() where not internal"
    )
    assert set(columns.itertuples(index=False, name=None)) == {
        (mart["name"], name, column["description"])
        for mart in marts
        for name, column in mart["columns"].items()
    }


def test_the_lineage_ends_in_the_report_and_the_crm_file(documented):
    parents = documented[0]["parent_map"]
    assert "model.churn.churn_published" in parents["exposure.churn.churn_report"]
    assert "model.churn.churn_shortlist" in parents["exposure.churn.churn_crm_file"]
