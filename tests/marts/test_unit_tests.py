import json


def test_the_demo_build_runs_every_dbt_unit_test(demo_build):
    manifest = json.loads((demo_build.folder / "target" / "manifest.json").read_text())
    results = json.loads((demo_build.folder / "target" / "run_results.json").read_text())["results"]
    passed = {result["unique_id"] for result in results if result["status"] == "pass"}

    assert manifest["unit_tests"]
    assert set(manifest["unit_tests"]) <= passed
