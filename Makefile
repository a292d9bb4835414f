# Needs only Python 3.11-3.13. uv, which installs the locked dependencies, is fetched if absent.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
RUN := $(UV) run --locked $(UV_OPTIONS)

.PHONY: demo test lint lint-page format

demo: | $(UV)
	$(RUN) --no-dev topicarta demo $(DEMO_OPTIONS)

test: lint lint-page
	$(RUN) pytest

lint: | $(UV)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports

ifeq ($(shell command -v npm)$(TOPICARTA_TEST_EVERYTHING),)
lint-page:
	@echo "Skipping the checks of the browser code: npm is not installed"
else
lint-page: node_modules
	npm run --silent check
endif

format: | $(UV)
	$(RUN) ruff check --fix
	$(RUN) ruff format

node_modules: package-lock.json
	npm ci
	@touch $@

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet uv
