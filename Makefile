PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11 python3.15; do \
	$$python -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 16))' 2>/dev/null \
	&& echo $$python && break; done)
HOST = 127.0.0.1
PORT ?= 8000
BIN = .venv/bin
# Where Autobahn has no wheel, as on Python 3.15, this lets it install without a C compiler.
INSTALL = $(BIN)/python deploy/check_machine.py && AUTOBAHN_USE_NVX=0 \
	$(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run test test-all lint install install-dev lock messages bundle

run: bundle
	$(BIN)/oldmaid serve --host $(HOST) --port $(PORT) $(ARGS)

# Many tests wait on a server or a clock, drills most of all, so workers outnumber cores.
WORKERS ?= 3
test-all: WORKERS = 4
PYTEST = PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest \
	--numprocesses $(WORKERS) --dist loadfile --no-loadscope-reorder

test: install-dev bundle
	$(PYTEST) -m 'not drill and (walk or not browser)' $(ARGS)

test-all: install-dev bundle
	$(PYTEST) $(ARGS)

# These load the settings, and must not meet the developer's own site.
lint messages: export OLDMAID_ENV_FILE = /dev/null
lint messages: export OLDMAID_DATA_DIR = .venv/lint-data
lint messages: export DATABASE_URL =

lint: install-dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/eslint .
	node_modules/.bin/tsc --project .
	node_modules/.bin/tsc --project tsconfig.worker.json
	node_modules/.bin/tsc --project benchmarks/peer
	node tools/browser_support/check.mjs static
	$(BIN)/oldmaid makemigrations --check --dry-run

# Writes static/built/ again if a script or style has changed. Only then does it need Node.
bundle: install
	@$(BIN)/python -m tools.bundle

# Collects every sentence into locale/, and compiles the translations. It needs GNU gettext.
messages: install-dev
	for domain in django djangojs; do \
		$(BIN)/python manage.py makemessages --all --domain $$domain --keep-pot --add-location file \
			--no-obsolete $(addprefix --ignore ,benchmarks built node_modules tests tools) || exit; \
	done
	$(BIN)/python manage.py compilemessages --verbosity 0 --ignore '.*' --ignore node_modules

install: .venv/installed
install-dev: .venv/installed-dev

# Resolves pyproject.toml afresh, to the newest versions that it allows.
lock:
	$(PYTHON) -m venv --clear .venv/lock
	.venv/lock/bin/python -m pip install --quiet --editable '.[dev]'
	.venv/lock/bin/python -m pip freeze --exclude-editable > requirements.lock
	rm -r .venv/lock

$(BIN)/python:
	$(if $(PYTHON),,$(error Old Maid needs a Python from 3.11 to 3.15))
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml requirements.lock | $(BIN)/python
	@echo "Installing into .venv; the first time takes a minute."
	$(INSTALL) --constraint requirements.lock --editable .
	@touch $@

.venv/installed-dev: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) --constraint requirements.lock --editable '.[dev]'
	@touch $@ .venv/installed

node_modules/.installed: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	@touch $@
