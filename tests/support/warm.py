"""Imported by the process that every build forks from. It does once what each would repeat."""

import gc
from importlib import import_module
from tempfile import TemporaryDirectory

from dbt.cli.main import dbtRunner
from dbt_common.clients.jinja import MacroFuzzEnvironment, template_cache
from dbt_common.tests import enable_test_caching
from jinja2 import Environment

from churn_ml.steps.environment import STEPS
from support.builds import PROJECT

LIBRARIES = [
    *(f"churn_ml.steps.{step}" for step in (*STEPS, "reading", "record")),
    *("matplotlib.backends.backend_agg", "matplotlib.backends.backend_svg", "pyarrow.dataset"),
]

# A build's process is short-lived, and would spend a tenth of its time looking for garbage.
gc.set_threshold(1_000_000)

for library in LIBRARIES:
    import_module(library)

# These caches go by a template's text, so a planted fault is still read.
enable_test_caching()
compiled = {}


def compile_once(environment, source, *arguments, **named):
    key = (type(environment), source, arguments, *named.items())
    if key not in compiled:
        compiled[key] = Environment.compile(environment, source, *arguments, **named)
    return compiled[key]


MacroFuzzEnvironment.compile = compile_once
with TemporaryDirectory() as scratch:
    command = ["parse", "--log-level", "none", "--log-level-file", "none", "--no-write-json"]
    # Its threads would not survive the fork, and each build would wait for them for ever.
    command += ["--no-static-parser"]
    command += ["--project-dir", str(PROJECT), "--profiles-dir", str(PROJECT)]
    parsed = dbtRunner().invoke([*command, "--target-path", scratch, "--log-path", scratch])
# If the project does not parse, each build says why.
for macro in parsed.result.macros.values() if parsed.success else []:
    template_cache.get_node_template(macro)

gc.collect()
gc.freeze()
