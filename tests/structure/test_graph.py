"""The shape of the project, read from the manifests of builds that take each way in."""

import json
import re
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest
import yaml

from support.builds import PROJECT, copy_project, dbt

FLOW = [
    *("inputs", "history", "features", "examples", "gates"),
    *("training", "scoring", "campaign", "marts", "publishing"),
]


@pytest.fixture(params=["demo_build", "table_build", "search_build", "campaign"])
def nodes(request):
    build = request.getfixturevalue(request.param)
    folder = getattr(build, "last", build).folder
    return json.loads((folder / "target" / "manifest.json").read_text())["nodes"]


def models(nodes):
    return {key: node for key, node in nodes.items() if key.startswith("model.churn.")}


def edges(nodes):
    found = models(nodes)
    return [
        (found[parent], child)
        for child in found.values()
        for parent in child["depends_on"]["nodes"]
        if parent in found
    ]


def folder(node):
    return node["fqn"][1]


def test_each_folder_reads_only_from_those_before_it(nodes):
    backwards = [
        (parent["name"], child["name"])
        for parent, child in edges(nodes)
        if FLOW.index(folder(parent)) > FLOW.index(folder(child))
    ]
    assert backwards == []


def test_only_publishing_reads_a_mart(nodes):
    readers = {folder(child) for parent, child in edges(nodes) if folder(parent) == "marts"}
    assert readers == {"publishing"}


def test_publishing_waits_for_every_model(nodes):
    read = {parent["name"] for parent, _ in edges(nodes)}
    unread = {node["name"] for node in models(nodes).values()} - read
    # A var that is not set leaves its reader empty.
    assert {name for name in unread if not name.startswith(("base_", "demo_"))} == {
        "churn_published"
    }


def test_no_two_models_load_a_library_at_once(nodes):
    """Threads that import one package can deadlock, so one model loads it for the others."""
    ancestors = {}
    for key in TopologicalSorter(
        {key: node["depends_on"].get("nodes", []) for key, node in nodes.items()}
    ).static_order():
        parents = nodes[key]["depends_on"].get("nodes", [])
        ancestors[key] = set(parents).union(*(ancestors[parent] for parent in parents))
    early = {
        step
        for key, node in models(nodes).items()
        if "model.churn.int_churn__environment" not in ancestors[key]
        for step in re.findall(r"from (churn_ml\.steps\.\w+)", node["raw_code"])
    }
    # None of these builds has a database, where this model runs early too.
    restoring = (PROJECT / "models/inputs/database/int_churn__restored_tables.py").read_text()
    early |= set(re.findall(r"from (churn_ml\.steps\.\w+)", restoring))
    loaded = re.findall(
        r"import (churn_ml\S+)", nodes["model.churn.int_churn__library"]["raw_code"]
    )

    assert early - {"churn_ml.steps.environment"} == set(loaded)


def test_every_gate_is_tested_and_logged(nodes):
    gates = {key: node for key, node in models(nodes).items() if node["name"].startswith("gate_")}
    tested = {node["attached_node"] for node in nodes.values() if "has_no_errors" in node["name"]}

    assert set(gates) <= tested
    assert all("log_findings" in str(gate["config"]["post-hook"]) for gate in gates.values())


def test_every_built_in_feature_is_described(demo_build, campaign):
    for build in (demo_build, campaign.last):
        undescribed = build.warehouse(
            "from int_churn__feature_catalog where origin = 'built in' and theme = feature"
        )
        assert list(undescribed["feature"]) == []


@pytest.mark.parametrize(
    ("added", "reader"),
    [
        ("gates/leakage/gate_churn__new", "int_churn__findings"),
        ("marts/acting/churn_new", "int_churn__publication"),
    ],
)
def test_a_model_that_is_missing_from_its_list_stops_the_build(added, reader, tmp_path):
    project = copy_project(tmp_path / "project")
    (project / "models" / f"{added}.sql").write_text("select 1 as one")
    if "marts" in added:
        columns = [{"name": "one", "data_type": "integer"}]
        (project / "models" / f"{added}.yml").write_text(
            yaml.dump({"models": [{"name": "churn_new", "columns": columns}]})
        )
    build = dbt(tmp_path, {}, "run", "--select", reader, project=project)

    assert not build.succeeded
    assert f"{added.split('/')[-1]} is missing from the list in macros/" in build.log


def test_every_released_column_is_still_published(campaign, search_build):
    released = yaml.safe_load((PROJECT / "tests/marts/released_columns.yml").read_text())
    published = {
        (row.table_name, row.column_name)
        for build in (campaign.last, search_build)
        for row in build.marts("from duckdb_columns()").itertuples()
    }
    wanted = {(mart, column) for mart, names in released.items() for column in names.split()}
    assert wanted - published == set()


def test_make_build_installs_no_test_tools():
    command = ["make", "--dry-run", "--always-make", "build", f"PYTHON={sys.executable}"]
    plain, searching = (
        subprocess.run([*command, *more], cwd=PROJECT, capture_output=True, text=True).stdout
        for more in ([], ["VARS=examples/full_search.yml"])
    )

    assert "--editable .\n" in plain
    assert "search]" not in plain
    assert "'.[search]'" in searching
    assert "dev" not in plain + searching
