PYTHON ?= python3
MINUTES ?= 10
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

# make bench DATA=FOLDER [MINUTES=10] [ONLY="loop predict"] [LABELS=ZIP]
bench: .venv/installed .venv-peers/installed
	$(BIN)/python -m pip install -q -e ".[bench]"
	$(if $(ONLY),,$(BIN)/python benchmarks/scoring.py)
	$(if $(ONLY),,$(BIN)/python benchmarks/indexing.py $(LABELS))
	$(BIN)/python benchmarks/compare.py $(ONLY) --minutes $(MINUTES) $(if $(DATA),--data "$(DATA)")

# The peers are AGPL, and bring the GUI build of OpenCV, so they live apart.
.venv-peers/installed:
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/python -m pip install -q ultralytics sahi openvino nncf onnx onnxruntime onnxslim
	touch $@

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -e ".[dev]"
	touch $@
