PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-full lint bench

demo: .venv/installed
	$(BIN)/python train.py experiment=demo

test: lint
	$(BIN)/pytest -q -m "not slow"

test-full: lint
	$(BIN)/pytest -q

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

bench: .venv/installed
	$(BIN)/python -m pip install -q -e ".[bench]"
	$(BIN)/python benchmarks/scoring.py
	$(BIN)/python benchmarks/indexing.py $(LABELS)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -e ".[dev]"
	touch $@
