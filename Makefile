PYTHON ?= python3
SYSTEM ?= uprising
BIN := .venv/bin

.PHONY: demo run test reference soak bench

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

soak: .venv/.dev
	SOAK=1 $(BIN)/pytest -n auto -rP --show-capture=stdout tests/faults tests/bot/test_rights.py tests/bot/test_journal_properties.py

bench: .venv/.dev .venv/peers/.installed
	$(BIN)/python -m tests.benchmarks $(PART)

.venv/peers/.installed: | $(BIN)/python
	$(PYTHON) -m venv .venv/peers
	.venv/peers/bin/python -m pip install --quiet "Red-DiscordBot==3.5.*" d20
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.demo .venv/.dev: .venv/.%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
