# Each target does its own set-up, in .venv. Choose another Python with PYTHON=python3.13.
PYTHON ?= python3
VENV ?= .venv
PORT ?= 8000
BIN = $(VENV)/bin

.PHONY: run notebooks site serve bench clean
.PHONY: test test-slow test-notebooks test-browser test-exhaustive lint check-wheel

run: $(VENV)/.core
	$(BIN)/tictactoe compare

test: $(VENV)/.dev
	$(BIN)/pytest

test-slow test-notebooks test-browser test-exhaustive: test-%: $(VENV)/.dev
	$(BIN)/pytest -m $*

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

check-wheel: $(VENV)/.dev
	$(BIN)/pytest -m packaging

notebooks: $(VENV)/.notebooks
	$(BIN)/jupyter lab $(if $(filter 0,$(shell id -u)),--allow-root) notebooks

# Add the solutions with: make site ARGS=--solutions
site: $(VENV)/.site
	$(BIN)/python -m website build site $(ARGS)

serve: $(VENV)/.site $(if $(wildcard site/index.html),,site)
	$(BIN)/python -m website serve site --port $(PORT)

bench: $(VENV)/.bench
	$(BIN)/python -m benchmarks $(ARGS)

clean:
	rm -rf $(VENV) build dist site *.egg-info

$(BIN)/pip:
	$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'This needs Python 3.11 or later.')"
	$(PYTHON) -m venv $(VENV)

$(VENV)/.core: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.notebooks $(VENV)/.site $(VENV)/.bench: $(VENV)/.%: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@

# AIMA's games need only NumPy, but its package asks for TensorFlow and an older Python.
$(VENV)/.dev: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[dev]"
	$(BIN)/pip install --quiet --no-deps --ignore-requires-python aima==2024.9.28
	touch $@
