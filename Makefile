PYTHON ?= python3
MINUTES ?= 10
BIN := .venv/bin
# The tests' networks are tiny, so two processes of one thread are faster than one of two.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/pytest -q -n 2 --dist loadfile

.PHONY: demo test test-full lint docs bench gpu-check

demo: .venv/installed
	$(BIN)/python train.py experiment=demo

test: lint docs
	$(PYTEST) -m "not slow"

test-full: lint docs
	$(PYTEST)

docs: .venv/installed
	$(BIN)/zensical build --strict --clean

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

gpu-check: .venv/installed .venv-peers/installed
	$(BIN)/python benchmarks/gpu_check.py
	$(BIN)/python benchmarks/compare.py loop predict folder --minutes 0.5 $(if $(DATA),--data "$(DATA)")

# The peers are AGPL, and bring the GUI build of OpenCV, so they live apart.
.venv-peers/installed:
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/python -m pip install -q ultralytics sahi trackers trackeval openvino nncf onnx onnxslim \
		"onnxruntime; python_version < '3.15'"
	touch $@

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q --no-compile -e ".[dev]"
	@# On all cores, where pip uses one. Some packages ship templates that do not compile.
	$(BIN)/python -W ignore -m compileall -qq -j 0 -x /tests/ .venv/lib || true
	touch $@
