"""The host project's Python models share our process, and must find its settings as they were."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Barrier

import matplotlib
import pytest
from threadpoolctl import ThreadpoolController, threadpool_info

from churn_ml.modeling.parallel import one_thread, side_by_side
from churn_ml.report.charts import STYLE, house_style
from churn_ml.scopes import shared

# Imports change settings too, so this needs an interpreter that has made none of ours.
HOST = """
import gc, sys, warnings
import matplotlib, optuna, sklearn.linear_model, threadpoolctl

def settings():
    return {
        "gc": (gc.get_threshold(), gc.get_freeze_count(), gc.isenabled()),
        "threads": [pool["num_threads"] for pool in pools.info()],
        "optuna": optuna.logging.get_verbosity(),
        "matplotlib": dict(dict.items(matplotlib.rcParams)),
        "font warnings": [one for one in warnings.filters if "Glyph" in str(one)],
    }

pools = threadpoolctl.ThreadpoolController()
gc.set_threshold(900, 11, 12)
matplotlib.rcParams["font.size"] = 7
optuna.logging.set_verbosity(optuna.logging.DEBUG)
before = settings()

from churn_ml.steps import environment
environment.versions()
assert not {"lightgbm", "churn_ml.report"} & set(sys.modules)
environment.load_libraries()
assert {"lightgbm", "churn_ml.report"} <= set(sys.modules)

import churn_ml.steps.search
from churn_ml.modeling.rows import in_split
from churn_ml.modeling.training import choose
from churn_ml.report.charts import chart, house_style
from churn_ml.search.splits import splits_of
from churn_ml.search.tuning import tune
from support.rows import FEATURES, model_rows

rows = model_rows(600)
choose(in_split(rows, "train"), in_split(rows, "validation"), FEATURES)
tune("gradient_boosting", FEATURES, splits_of(rows, 1, 600, None), trials=1, seed=0)
with house_style():
    chart("line", "A line", "", lambda axes: axes.plot([0, 1]) and None)
after = settings()
print("changed:", [name for name in before if before[name] != after[name]])

class Litter:
    def __del__(self):
        print("finalised")

gc.collect()
litter = Litter()
litter.cycle = litter
del litter
"""


def thread_counts():
    return {pool["num_threads"] for pool in threadpool_info()}


@pytest.fixture(scope="module")
def host():
    path = os.pathsep.join([str(Path(__file__).parents[1]), *sys.path])
    environment = os.environ | {"OMP_NUM_THREADS": "2", "PYTHONPATH": path}
    finished = subprocess.run(
        [sys.executable, "-c", HOST], env=environment, capture_output=True, text=True
    )
    assert finished.returncode == 0, finished.stderr
    return finished


def test_importing_fitting_tuning_and_drawing_leave_the_hosts_settings(host):
    assert "changed: []" in host.stdout


def test_optuna_announces_no_study(host):
    assert "new study" not in host.stderr


def test_the_hosts_garbage_is_still_finalised_on_exit(host):
    assert host.stdout.endswith("finalised\n")


@pytest.fixture
def changes():
    return []


@pytest.fixture
def scope(changes):
    @shared
    @contextmanager
    def change():
        changes.append("made")
        yield
        changes.append("undone")

    return change


def test_threads_that_overlap_make_a_change_once(scope, changes):
    all_inside = Barrier(4, timeout=30)

    def hold(_):
        with scope():
            all_inside.wait()
            return list(changes)

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(hold, range(4))) == [["made"]] * 4
    assert changes == ["made", "undone"]


def test_a_failure_undoes_the_change_and_the_scope_still_works(scope, changes):
    with pytest.raises(KeyError), scope():
        raise KeyError
    with scope():
        assert changes == ["made", "undone", "made"]


def test_the_style_lasts_until_the_last_drawing_ends():
    with matplotlib.rc_context({"font.size": 7}), ExitStack() as first:
        first.enter_context(house_style())
        with house_style():
            first.close()
            assert matplotlib.rcParams["font.size"] == STYLE["font.size"]
        assert matplotlib.rcParams["font.size"] == 7


@pytest.fixture
def two_threads():
    """The tests otherwise run on one, where a limit that leaked would not show."""
    assert side_by_side([thread_counts]) == [{1}]
    pools = ThreadpoolController()
    # Set from a thread that ends, since threadpoolctl lets no other overrule one that lives.
    with ThreadPoolExecutor(1) as setter:
        limit = setter.submit(pools.limit, limits=2).result()
    yield
    with ThreadPoolExecutor(1) as setter:
        setter.submit(limit.restore_original_limits).result()


def test_the_thread_limit_lasts_until_the_last_fit_ends(two_threads):
    def counts_on(thread):
        return thread.submit(thread_counts).result()

    assert side_by_side([thread_counts] * 3) == [{1}] * 3
    with ThreadPoolExecutor(1) as early, ThreadPoolExecutor(1) as late:
        before = counts_on(early), counts_on(late)
        assert 2 in before[0]
        first, second = one_thread(), one_thread()
        early.submit(first.__enter__).result()
        late.submit(second.__enter__).result()
        early.submit(first.__exit__, None, None, None).result()
        assert counts_on(late) == {1}
        late.submit(second.__exit__, None, None, None).result()
        assert (counts_on(early), counts_on(late)) == before
