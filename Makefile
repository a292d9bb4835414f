# Needs only Python 3.11-3.13. uv, which installs the locked dependencies, is fetched if absent.
# Choose an interpreter with `make demo PYTHON=python3.13`.
UV := $(or $(shell command -v uv),.tools/bin/uv)
RUN := $(UV) run --locked $(if $(PYTHON),--python $(PYTHON)) $(UV_OPTIONS)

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
	$(RUN) deptry data models services frontend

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
	$(or $(PYTHON),python3) -m venv .tools
	.tools/bin/python -m pip install --quiet uv
