PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt --editable
NEEDS_SEARCH := $(if $(VARS),$(shell grep -Es "churn_search[\"' ]*:[\"' ]*full" '$(VARS)'))

.PHONY: build test test-postgres test-spark test-versions lint benchmark constraints clean

# `make build VARS=examples/events.yml` builds on your data; without VARS it builds the demo.
build: .venv/$(if $(NEEDS_SEARCH),.search,.core)
	@$(BIN)/python -m churn_ml.build $(if $(VARS),--vars "$$(cat '$(VARS)')")

# A third worker keeps two cores busy while one waits for a build that another is making.
test: .venv/.installed
	$(BIN)/pytest --numprocesses 3 --dist loadfile

# Needs PostgreSQL's programs. It starts and stops a server of its own.
test-postgres: .venv/.postgres
	$(BIN)/pytest tests/postgres

# Needs Java 17.
test-spark: .venv/.spark
	$(BIN)/pytest tests/spark

# On the newest dbt.
test-versions:
	PYTHON=$(PYTHON) tests/versions/run

lint: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	for way_in in tests/sqlfluff/*.cfg; do \
		CHURN_WAREHOUSE=:memory: $(BIN)/sqlfluff lint models --config $$way_in || exit 1; \
	done

# docs/benchmarks.md has the commands that need public data or a peer's script.
benchmark: .venv/.installed
	$(BIN)/python benchmarks/speed.py

.venv/.core: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info[:2] != (3, 14))' || { echo "dbt does not install on a Python newer than 3.14, and churn needs that one. Install it, or name it: make build PYTHON=/path/to/python3.14"; exit 1; }
	$(PYTHON) -m venv --clear .venv
	$(INSTALL) .
	touch $@

.venv/.search: .venv/.core
	$(INSTALL) '.[search]'
	touch $@

.venv/.installed: .venv/.core
	$(INSTALL) '.[dev,search]'
	touch $@

.venv/.postgres: .venv/.installed
	$(INSTALL) '.[postgres]'
	touch $@

.venv/.spark: .venv/.installed
	$(INSTALL) '.[spark]'
	touch $@

# Pins what is installed now. Run it after upgrading or adding a dependency.
constraints: .venv/.postgres .venv/.spark
	$(BIN)/pip freeze --exclude-editable | sed '/^dbt-core==/i # Later ones need a parser that downloads a binary while it installs, which closed networks refuse.' > constraints.txt

clean:
	rm -rf target logs warehouse.duckdb warehouse.duckdb.wal spark_warehouse derby.log
