PYTHON ?= python3
SYSTEM ?= uprising
BIN := .venv/bin

.PHONY: demo run test reference bench bench-red

demo: .venv/.demo
	$(BIN)/ascendancy demo --system $(SYSTEM) $(if $(VARIANT),--variant $(VARIANT))

run: .venv/.run
	$(BIN)/ascendancy run

test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n auto -rs

reference: .venv/.dev
	$(BIN)/python -m tests.reference

bench: .venv/.dev
	$(BIN)/python -m tests.benchmarks

bench-red: .venv/.dev .venv/red/.installed
	$(BIN)/python -m tests.benchmarks.against_red .venv/red/bin/python

.venv/red/.installed: | $(BIN)/python
	$(PYTHON) -m venv .venv/red
	.venv/red/bin/python -m pip install --quiet "Red-DiscordBot==3.5.*"
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.demo .venv/.dev: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
