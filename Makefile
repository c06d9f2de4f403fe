# Each target does its own set-up, in .venv. Choose another Python with PYTHON=python3.13.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: run test test-notebooks test-browser test-exhaustive lint check-wheel notebooks bench clean

run: $(VENV)/.core
	$(BIN)/tictactoe compare

test: $(VENV)/.dev
	$(BIN)/pytest

test-notebooks test-browser test-exhaustive: test-%: $(VENV)/.dev
	$(BIN)/pytest -m $*

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

check-wheel: $(VENV)/.dev
	$(BIN)/pytest -m packaging

notebooks: $(VENV)/.notebooks
	$(BIN)/jupyter lab $(if $(filter 0,$(shell id -u)),--allow-root) notebooks

bench: $(VENV)/.bench
	$(BIN)/python -m benchmarks $(ARGS)

clean:
	rm -rf $(VENV) build dist *.egg-info

$(BIN)/pip:
	$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'This needs Python 3.11 or later.')"
	$(PYTHON) -m venv $(VENV)

$(VENV)/.core: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.dev $(VENV)/.notebooks $(VENV)/.bench: $(VENV)/.%: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
