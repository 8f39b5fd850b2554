PYTHON ?= python3
BIN := .venv/bin

.PHONY: build test test-postgres test-spark lint benchmark constraints clean

# `make build VARS=examples/events.yml` builds on your data; without VARS it builds the demo.
build: .venv/.installed
	$(BIN)/dbt build $(if $(VARS),--vars "$$(cat '$(VARS)')")

test: .venv/.installed
	$(BIN)/pytest --numprocesses 2 --dist loadfile

# Needs PostgreSQL's programs. It starts and stops a server of its own.
test-postgres: .venv/.postgres
	$(BIN)/pytest tests/postgres

# Needs Java 17.
test-spark: .venv/.spark
	$(BIN)/pytest tests/spark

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

.venv/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev,search]'
	touch $@

.venv/.postgres: .venv/.installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[postgres]'
	touch $@

.venv/.spark: .venv/.installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[spark]'
	touch $@

# Pins what is installed now. Run it after upgrading or adding a dependency.
constraints: .venv/.postgres .venv/.spark
	$(BIN)/pip freeze --exclude-editable > constraints.txt

clean:
	rm -rf target logs warehouse.duckdb warehouse.duckdb.wal spark_warehouse derby.log
