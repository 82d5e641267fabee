# Each target sets up what it needs. `make help` lists them.

VENV := .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
RUNTIME := $(VENV)/.runtime-installed
DEV := $(VENV)/.dev-installed
NODE_TOOLS := .tools/node_modules/.package-lock.json
NODE_VERSIONS := ^v(20\.(19|[2-9][0-9])|22\.(1[3-9]|[2-9][0-9])|2[4-9]|[3-9][0-9])\.
COMPILE := $(BIN)/uv pip compile --quiet --no-header --no-annotate pyproject.toml
# Lambda needs no package that only the command line, the font packages' code or httpx's unused transport imports.
NOT_ON_LAMBDA := boto3 s3transfer python-dotenv waitress fontpkg emoji-data-python anyio h11 httpcore

PYTHON ?= $(shell for name in python3 python3.13 python3.12 python3.11 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)
RACE_ROUNDS ?= 100

# Many tests start the bot as a process, which would otherwise compile every module each time.
unexport PYTHONDONTWRITEBYTECODE

.DEFAULT_GOAL := help
.PHONY: help run test transcripts lint test-browser race test-install test-package soak bench package deploy undeploy lock \
	messages languages setup setup-node

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-13s %s\n", $$1, $$2 }' Makefile

run: languages ## Run the bot if Telegram or Twilio is set, and the playground if not
	@if [ -n "$$SETTINGS_FILE$$TELEGRAM_BOT_TOKEN$$TWILIO_ACCOUNT_SID$$TWILIO_AUTH_TOKEN$$TWILIO_NUMBER" ]; \
	then exec $(BIN)/couldbeworse serve $(ARGS); else exec $(BIN)/couldbeworse demo $(ARGS); fi

test: $(DEV) ## Run the tests that need only Python
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

transcripts: $(DEV) languages ## Rewrite tests/transcripts/, after a change to what players see
	$(BIN)/python -m tests.transcripts $(ARGS)

messages: $(RUNTIME) ## Gather the bot's sentences, and update each language (ARGS=nl starts a new one)
	$(BIN)/python -m handlers.cli.translations update $(ARGS)

languages: $(RUNTIME)
	@$(BIN)/python -m handlers.cli.translations compile

lint: $(DEV) ## Check style, types and the import rule
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python .ci/check_domain_imports.py

test-browser: $(DEV) ## Play in the playground (needs Chromium)
	$(BIN)/pytest -n auto --dist worksteal -m browser tests/handlers/playground $(ARGS)

race: $(DEV) $(NODE_TOOLS) ## Race processes on dynalite and SQLite, for RACE_ROUNDS rounds (needs Node)
	RACE_ROUNDS=$(RACE_ROUNDS) $(BIN)/pytest -m race tests/race $(ARGS)

test-install: $(DEV) ## Install outside the checkout and play (needs git)
	$(BIN)/pytest -m install tests/test_install.py tests/test_container.py tests/handlers/cli/test_service.py $(ARGS)

test-package: $(DEV) $(NODE_TOOLS) ## Check the template, and play from the zip (needs Node and Python 3.13)
	$(BIN)/pytest -m package tests/infra/deploy $(ARGS)

soak: $(DEV) languages ## Simulate many games, with faults
	$(BIN)/python -m tests.simulation.soak $(ARGS)
	$(BIN)/python -m tests.machine.soak

bench: $(DEV) languages $(NODE_TOOLS) ## Measure speed and cost (needs Node and Python 3.13)
	$(BIN)/python -m tests.bench $(ARGS)

package: $(RUNTIME) ## Build dist/lambda.zip (needs Python 3.13, and no account)
	@$(BIN)/python -m handlers.cli.deploy package

deploy: $(RUNTIME) $(NODE_TOOLS) ## Deploy to AWS and register the webhooks: see docs/deploy.md
	@$(BIN)/python -m handlers.cli.deploy

undeploy: $(RUNTIME) $(NODE_TOOLS) ## Remove the webhooks and the stack, and keep the table and the settings
	@$(BIN)/python -m handlers.cli.deploy remove

lock: | $(BIN)/pip ## Bring the Python lock files in line with pyproject.toml (ARGS=--upgrade for newer versions)
	$(INSTALL) 'uv>=0.9'
	$(COMPILE) --universal --python-version 3.11 --extra dev -o requirements-dev.lock $(ARGS)
	$(COMPILE) --universal --python-version 3.11 -c requirements-dev.lock -o requirements.lock
	$(COMPILE) --python-platform x86_64-manylinux_2_34 --python-version 3.13 -c requirements-dev.lock \
		--generate-hashes $(NOT_ON_LAMBDA:%=--no-emit-package %) -o requirements-lambda.lock

setup: $(DEV) ## Only install the Python packages

setup-node: $(NODE_TOOLS) ## Only install osls and dynalite

$(BIN)/pip:
	$(if $(PYTHON),,$(error Python 3.11 or newer is needed: install it, or name it with PYTHON=/path/to/python))
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || \
		{ echo "PYTHON=$(PYTHON) is not Python 3.11 or newer." >&2; exit 1; }
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || \
		{ echo "Python's venv module is needed: on Debian or Ubuntu, apt install python3-venv." >&2; exit 1; }
	@echo "Creating $(VENV)"
	@$(PYTHON) -m venv $(VENV)

# The locks are complete, so pip need not resolve. Python compiles the few modules that are used as it meets them.
$(RUNTIME): requirements.lock pyproject.toml | $(BIN)/pip
	@echo "Installing the bot's packages"
	@$(INSTALL) --no-deps --no-compile -r requirements.lock -e .
	@$(INSTALL) --no-deps --no-compile -c requirements-dev.lock babel
	@touch $@

$(DEV): requirements-dev.lock | $(RUNTIME)
	@echo "Installing the test tools"
	@$(INSTALL) --no-deps --no-compile -r requirements-dev.lock
	@touch $@

$(NODE_TOOLS): .tools/package-lock.json
	@command -v npm >/dev/null && node --version 2>/dev/null | grep -Eq '$(NODE_VERSIONS)' || \
		{ echo "Node.js 20.19+, 22.13+ or 24+ is needed, with npm." >&2; exit 1; }
	@echo "Installing osls and dynalite"
	@cd .tools && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@
