PYTHON ?= python3
CORES ?= all
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)

.PHONY: run test lint reference

run: .venv/installed
	"$(BIN)/snakemake" --cores $(CORES) all
	@echo "Open results/report.html"

test: .venv/installed
	"$(BIN)/pytest" --numprocesses 2 --dist loadgroup

lint: .venv/installed
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/snakefmt" --check workflow rules
	"$(BIN)/snakemake" --lint

reference: .venv/installed
	"$(BIN)/python" -m lexloom.reference

.venv/installed: pyproject.toml envs/pins.txt
	$(PYTHON) -m venv .venv
	"$(BIN)/python" -m pip install --quiet --constraint envs/pins.txt --editable '.[dev]'
	touch $@
