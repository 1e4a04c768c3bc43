PYTHON ?= python3
BIN := .venv/bin
# Every package is pinned. Python compiles the few modules that it uses as it meets them, and must
# be free to keep them.
unexport PYTHONDONTWRITEBYTECODE
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --no-compile
LOCK := uv pip compile pyproject.toml --universal --python-version 3.11 --no-header --no-annotate --quiet
NODE_MODULES := tests/browser/node_modules
BIOME := $(NODE_MODULES)/.bin/biome
TYPSTYLE := node --experimental-wasm-modules --no-warnings tests/browser/typstyle.mjs
TYPST_FILES = $(shell find book code tests -name node_modules -prune -o -name '*.typ' -print)

# $(call if_installed,PACKAGE,COMMAND) runs the command. Without the npm package it says so, and
# fails only in CI.
if_installed = @if [ -d $(NODE_MODULES)/$(1) ]; then echo $(2); $(2); else \
	echo "Not run: $(1) is missing. Install it with: npm install --prefix tests/browser"; \
	[ -z "$$CI" ]; fi

.PHONY: book test format quick bench lock

book: .venv/ready
	@echo "Checking and building the book."
	@$(BIN)/galton-book build

test: .venv/ready-to-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(call if_installed,@biomejs/biome,$(BIOME) ci --error-on-warnings)
	$(call if_installed,@typstyle/typstyle-wasm-bundler,$(TYPSTYLE) --check $(TYPST_FILES))
	$(BIN)/mypy
	$(BIN)/galton-book build
	$(BIN)/pytest -n auto --dist loadgroup

format: .venv/ready-to-test
	$(BIN)/ruff format .
	$(call if_installed,@biomejs/biome,$(BIOME) check --write --linter-enabled=false)
	$(call if_installed,@typstyle/typstyle-wasm-bundler,$(TYPSTYLE) $(TYPST_FILES))

quick: .venv/ready-to-test
	$(BIN)/pytest -n auto -m "not slow"

bench: .venv/ready-to-test
	$(BIN)/python tests/benchmarks/run.py

# Needs uv. The pins cover every platform and every Python that pyproject.toml allows.
lock:
	$(LOCK) --extra checkout -o requirements.txt
	$(LOCK) --extra checkout --extra dev --constraint requirements.txt -o requirements-dev.txt

.venv/ready: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("The book needs Python 3.11 or later: try make PYTHON=python3.12")'
	@echo "Installing what the book needs into .venv. This happens once, and takes about a minute."
	@$(PYTHON) -m venv .venv
	@$(INSTALL) -r requirements.txt
	@$(INSTALL) --no-build-isolation -e .
	@touch $@

.venv/ready-to-test: .venv/ready requirements-dev.txt
	@echo "Installing the test tools into .venv."
	@$(INSTALL) -r requirements-dev.txt
	@touch $@
