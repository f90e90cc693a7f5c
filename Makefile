PYTHON ?= python3
BIN := .venv/bin
# As pip does for a wheel. Where Python may not write bytecode, each start would compile it all.
COMPILE := $(BIN)/python -m compileall -q bot engines wordlists

.PHONY: run play playground test lint locales chaos bench constraints words

# On Telegram when there is a token, otherwise in the terminal.
run: .venv/installed
	@if $(BIN)/python -m bot.cli.has_token; then exec $(BIN)/wordnight run; else exec $(BIN)/wordnight play; fi

play playground: .venv/installed
	@$(BIN)/wordnight $@

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto --maxprocesses 4

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

locales: .venv/installed
	$(BIN)/python -m bot.locales.update

chaos: .venv/installed-dev
	$(BIN)/python -m benchmarks.chaos

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.bot

constraints: .venv/installed-dev
	$(BIN)/pip install --quiet --upgrade --upgrade-strategy eager --editable '.[dev]'
	{ head -n 1 constraints.txt; $(BIN)/pip freeze --exclude-editable; } > constraints.new
	mv constraints.new constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Wordnight needs Python 3.11 or later. Name one: make PYTHON=python3.12" >&2; exit 2; }
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@$(COMPILE)
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@$(COMPILE)
	@touch $@ .venv/installed

# Rebuilds wordlists/data, on Debian 12. One language: make words LANGS=de
words: build/words-venv/installed
	build/words-venv/bin/python -m wordlists.build $(LANGS)

build/words-venv/installed: wordlists/build/requirements.txt
	$(PYTHON) -m venv build/words-venv
	build/words-venv/bin/pip install --quiet --requirement $<
	@touch $@
