# The first Python that is new enough. Name another with `make run PYTHON=/path/to/python`.
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for each in python3 python3.13 python3.12 python3.11 python; do \
	$$each -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$each && exit; done; echo python3)
VENV ?= .venv
BIN := $(VENV)/bin
UV ?= uv
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run test lint check-wheel install lock

# ARGS are passed on: `make run ARGS="--port 9000"`, `make test ARGS="-k cli"`.
run: $(VENV)/.installed
	@exec $(BIN)/handrail serve $(ARGS)

# The model is fetched first, so that the test processes do not each do it.
test: install
	@$(BIN)/handrail prepare
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

check-wheel: install
	$(BIN)/python -m tests.cli.check_wheel

install: $(VENV)/.installed-dev

# Keeps the pins that still fit. `make lock ARGS=--upgrade` takes the newest.
lock:
	$(UV) pip compile pyproject.toml --quiet --all-extras --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make lock" --output-file constraints.txt $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c '$(NEW_ENOUGH)' 2>/dev/null || { \
		echo "Handrail needs Python 3.11 or newer, and $(PYTHON) is $$($(PYTHON) --version 2>/dev/null || echo 'older or missing')."; \
		echo "Install one, and name it if it is not on your PATH: make run PYTHON=/path/to/python3.11"; exit 1; } >&2
	@$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Handrail in $(VENV). The first time takes a minute or so."
	@$(INSTALL) --editable .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Handrail and its test tools in $(VENV). The first time takes a minute or so."
	@$(INSTALL) --editable '.[dev]'
	@touch $(VENV)/.installed $@
