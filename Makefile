PYTHON ?= python3
BIN := .venv/bin
# As pip does for a wheel. Where Python may not write bytecode, each start would compile it all.
COMPILE := $(BIN)/python -m compileall -q bot engines wordlists
# Compiling NumPy or Pillow takes many minutes, so it is done only when asked for.
WHEELS := $(if $(FROM_SOURCE),--verbose,--only-binary :all:)
INSTALL := $(BIN)/pip install --disable-pip-version-check $(WHEELS) --constraint constraints.txt --editable
INSTALL_FAILED := { echo "The packages could not be installed. If pip found no version of one, there is no \
	ready-made build for this Python or machine: remove .venv and name another Python (make \
	PYTHON=python3.13), or compile it, which takes long (make FROM_SOURCE=1)." >&2; exit 2; }

.PHONY: setup run play playground test lint lint-js locales chaos bench constraints words places

# On Telegram when there is a token, otherwise in the terminal.
run: .venv/installed
	@exec $(BIN)/wordnight run --or-play

setup play playground: .venv/installed
	@$(BIN)/wordnight $@

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto --maxprocesses 4

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The app's scripts. Only this needs Node.
lint-js:
	npx --yes @biomejs/biome@2.6.12 lint --error-on-warnings bot/webapp/page/*.js bot/pictures/snake/page_tracing.js
	npx --yes --package typescript@7.1.2 tsc --project bot/webapp/jsconfig.json

locales: .venv/installed
	$(BIN)/python -m bot.locales.update

chaos: .venv/installed-dev
	$(BIN)/python -m benchmarks.chaos

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks.bot
	$(BIN)/python -m benchmarks.snake speed
	$(BIN)/python -m benchmarks.first_use
	$(BIN)/python -m benchmarks.chain_play long
	$(BIN)/python -m benchmarks.word_import
	$(BIN)/python -m benchmarks.stats

# A pin with a marker differs between Pythons. It is kept, and renewed by editing it.
constraints: .venv/installed-dev
	$(BIN)/pip install --quiet --upgrade --upgrade-strategy eager --editable '.[dev]'
	{ grep -e '^#' -e ';' constraints.txt; $(BIN)/pip freeze --exclude-editable \
		$$(sed -n 's/^\(.*\)==.*;.*/--exclude \1/p' constraints.txt); } > constraints.new
	mv constraints.new constraints.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Wordnight needs Python 3.11 or later. Name one: make PYTHON=python3.12" >&2; exit 2; }
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Wordnight's packages in .venv." >&2
	@$(INSTALL) . >&2 || $(INSTALL_FAILED)
	@$(COMPILE)
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Wordnight's packages and development tools in .venv." >&2
	@$(INSTALL) '.[dev]' >&2 || $(INSTALL_FAILED)
	@$(COMPILE)
	@touch $@ .venv/installed

# Rebuilds wordlists/data, on Debian 12. A part of it: make words LANGS=de ONLY=meanings
words: build/words-venv/installed
	build/words-venv/bin/python -m wordlists.build $(LANGS) $(if $(ONLY),--only $(ONLY))

places:
	$(MAKE) words ONLY=places

build/words-venv/installed: wordlists/build/requirements.txt
	$(PYTHON) -m venv build/words-venv
	build/words-venv/bin/pip install --no-deps --requirement $<
	@touch $@
