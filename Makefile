SHELL := bash
.SHELLFLAGS := -o pipefail -c

PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
READY := $(VENV)/.ready
DEV_READY := $(VENV)/.dev-ready
EXTRAS := find,pyminifier
GOLFBENCH := $(BIN)/golfbench

.PHONY: help check score compare report test test-quick test-languages test-page test-install lint bench generated

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "make %-15s %s\n", $$1, $$2}' Makefile

check: $(READY) ## judge every golfed file, or those of T=challenge-or-file
	@$(GOLFBENCH) check $(T)

score: $(READY) ## judge, then write scoreboard.md
	@$(GOLFBENCH) score

compare: $(READY) ## compare A=file B=file, or all variants of A=challenge
	@$(GOLFBENCH) compare $(if $(A),"$$A") $(if $(B),"$$B")

report: $(READY) ## write the scoreboard as one page, report.html
	@$(GOLFBENCH) report -o report.html

test: $(DEV_READY) ## run the tests
	$(BIN)/pytest -q -n auto

test-quick: $(DEV_READY) ## run the tests that are not marked slow
	$(BIN)/pytest -q -n auto -m 'not browser and not languages and not slow'

test-languages: $(DEV_READY) ## test every language that is installed, and its links
	$(BIN)/pytest -q -n auto -m languages

test-page: $(DEV_READY) ## test report.html in Chromium
	$(BIN)/pip install -q -c constraints.txt playwright
	$(BIN)/pytest -q -m browser

test-install: $(DEV_READY) ## install from a wheel and from a git URL, and use each
	.ci/try-installs $(BIN)/python

lint: $(DEV_READY) ## run ruff and mypy
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(READY) ## measure the judge and shorten beside their peers, or only one part such as B=judge
	@test -x .venv/oj/bin/oj || { $(PYTHON) -m venv .venv/oj && .venv/oj/bin/pip install -q online-judge-tools==11.5.1; }
	$(BIN)/python -m benchmarks $(B)

generated: $(READY) ## search again for shorten's result from each reference
	$(BIN)/python -m benchmarks.generated

# pip names each package as it comes to it, on standard error like all progress.
install = $(BIN)/pip install --disable-pip-version-check -c constraints.txt -e '.[$(1)]' \
	| while read -r verb name _; do case $$verb in \
		Collecting) echo "  fetching $${name%%[<>=!~;]*}";; Installing) [ $$name = build ] || echo "  installing";; esac; done >&2

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "golfbench needs Python 3.11 or later")'
	@echo "Setting up $(VENV), which only the first run has to do" >&2
	@$(PYTHON) -m venv $(VENV)
	@$(call install,$(EXTRAS))
	@$(BIN)/python -m compileall -q -x starter harness
	@echo "$(VENV) is ready" >&2
	@touch $@

$(DEV_READY): $(READY)
	@echo "Adding the test tools to $(VENV)" >&2
	@$(call install,dev)
	@touch $@
