# Every target makes the environment that it needs, in .venv. Python 3.11 or later is enough.
PYTHON ?= python3
BUILDER ?= mkdocs
BIN := .venv/bin
export NO_MKDOCS_2_WARNING := 1
# The tests start hundreds of processes, and each would otherwise compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-slow test-long site serve lint bench mistakes scenarios shuffles exhaustive mutation clean
.PHONY: coverage mistakes-held-out site-by-mkdocs site-by-zensical

RECORDS := docs/examples/records
# A replay up to the step numbered $(2), without the lines that list rulings or an order of offers.
# Each pipe ends in grep, which fails if the command printed nothing.
opening = $(BIN)/rainforest replay $(RECORDS)/$(1).json | sed '/^ *$(2)  /,$$d' | grep -v -e = -e offers.order

# MkDocs is silenced by hand, since its --quiet also hides the warnings that --strict counts.
demo: .venv/has-site
	@$(call opening,costa-rica,13)
	@printf '        ...\n\n'
	@$(call opening,tropico,6)
	@printf '        ...\n\nA log from an engine with a bug, given to `rainforest check`:\n'
	@$(BIN)/rainforest check $(RECORDS)/wrong.json | grep -m 1 -B 5 '^  Found'
	@printf '\nBuilding the rules site... '
	@said=$$($(BIN)/mkdocs build --strict 2>&1) || { printf '\n%s\n' "$$said" >&2; exit 1; }; \
	  printf '%s\n' "$$said" | sed -n 's/.*\(The playground will not run\)/\1/p'
	@echo "Open $(CURDIR)/site/index.html,"
	@echo "or run 'make serve', which the playground needs."

test: .venv/has-test
	$(BIN)/pytest -n auto --dist worksteal -m "not browser and not slow" $(PYTEST_FLAGS)

test-slow: .venv/has-test site
	$(BIN)/pytest -n auto --dist worksteal -m "browser or slow" $(PYTEST_FLAGS)

coverage: .venv/has-test
	$(BIN)/pytest --quiet --cov=spec tests/spec_details

test-long: .venv/has-test
	$(BIN)/pytest -n auto tests/machines --hypothesis-profile long

site: site-by-$(BUILDER)

site-by-mkdocs: .venv/has-site
	$(BIN)/mkdocs build --strict

site-by-zensical: .venv/has-zensical
	$(BIN)/python -m tests.site.with_zensical site

serve: .venv/has-site
	$(BIN)/mkdocs serve

lint: .venv/has-lint .venv/has-site .venv/has-open-spiel .venv/has-pettingzoo
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-bench
	$(BIN)/python -m tests.benchmarks.playouts
	$(BIN)/python -m tests.benchmarks.checking
	$(BIN)/python -m tests.benchmarks.failing_logs
	$(BIN)/python -m tests.benchmarks.conformance

mistakes: .venv/has-test
	$(BIN)/python -m tests.mistakes.caught

mistakes-held-out: .venv/has-test
	$(BIN)/python -m tests.mistakes.named held-out
	$(BIN)/python -m tests.mistakes.named rare --fields every
	$(BIN)/python -m tests.mistakes.named plumbing --fields every

scenarios: .venv/has-test .venv/has-lint
	$(BIN)/python -m tests.scenarios

shuffles: .venv/has-test
	$(BIN)/python -m tests.records.shuffles

exhaustive: .venv/has-test
	$(BIN)/python -m tests.exhaustive

mutation: .venv/has-test .venv/has-mutation
	$(BIN)/python -m tests.mutation
	$(BIN)/python -m tests.mutation.machines

clean:
	rm -rf .venv .cache site dist

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=...")'
	$(PYTHON) -m venv .venv

# .venv/has-EXTRA marks that the project is installed with that extra of pyproject.toml.
.venv/has-%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e '.[$*]'
	@touch $@
