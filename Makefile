# Needs only Python 3.11 or later. Everything is installed into .venv and node_modules.
PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)
# The tests start many processes, each of which would compile every module anew.
unexport PYTHONDONTWRITEBYTECODE
# Where Node.js had to be fetched, the one inside Playwright may lack its libraries.
NODE = $(shell test -x $(BIN)/node && echo PLAYWRIGHT_NODEJS_PATH=$(BIN)/node)

.PHONY: run test test-rules lint bench browsers wheel rules lock programs

# Serve. Flags go in ARGS: make run ARGS="--host 0.0.0.0 --port 8080"
run: .venv/.run
	@exec $(BIN)/shiguan serve --end-with-parent $(ARGS)

test: programs
	$(NODE) $(BIN)/pytest -q -n auto --maxprocesses 8 --dist loadfile --max-worker-restart 0 $(ARGS)

# The rules alone, with no server, browser or Node.js. The longest file comes first.
test-rules: .venv/.dev
	$(BIN)/pytest -q -n auto --maxprocesses 8 --dist worksteal --max-worker-restart 0 \
		tests/domain/test_pinned.py tests/scenarios tests/positions tests/domain/scenarios \
		tests/domain/sanguosha tests/domain/soul_sync/test_rules.py $(ARGS)

lint: programs
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

# Every benchmark, or some: make bench ARGS="--quick streams"
bench: programs
	$(NODE) $(BIN)/python -m benchmarks $(ARGS)

# Play whole matches in WebKit and Firefox, and leave pictures of them in build/browsers.
browsers: programs
	$(BIN)/python -m tools.browsers
	$(BIN)/pytest -q -o faulthandler_timeout=0 tests/browsers/matches.py $(ARGS)

# Build the wheel into dist/, install it outside the checkout, and play a match on it.
wheel: .venv/.dev
	$(BIN)/python -m tests.install.check

# Rewrite the list of cards and skills that ends each page of the rules.
rules: .venv/.dev
	$(BIN)/python -m tools.rules

# Pin what pyproject.toml now asks for. ARGS=--upgrade also moves the old pins.
lock: .venv/.dev
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock $(ARGS)

programs: .venv/.dev
	@$(BIN)/python -m tools.programs

.venv/.run: pyproject.toml requirements.lock
	@$(PYTHON) -m tools.environment
	@touch $@

.venv/.dev: pyproject.toml requirements.lock
	@$(PYTHON) -m tools.environment dev
	@touch .venv/.run $@
