# Targets under "Measurements" read outside data sets from $(LEXSEM_DATA): see docs/credits.md.
PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)

.PHONY: install demo test test-slow test-cluster lint dist lock bench bench-scale

install: .venv/installed

.venv/installed: setup.cfg requirements.lock
	test -x .venv/bin/pip || $(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --constraint requirements.lock --editable '.[dev]'
	.venv/bin/python tools/prepare.py
	touch $@

demo: install
	.venv/bin/python tools/demo.py out/demo

test: install
	.venv/bin/python -m pytest

test-slow: install
	.venv/bin/python -m pytest -m slow

# Without the S3 server, its tests are skipped and say so.
test-cluster: install
	-test -x .venv/s3/bin/weed || .venv/bin/python tools/conda_install.py seaweedfs .venv/s3
	.venv/bin/python -m pytest -m cluster

lint: install
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy

dist: install
	.venv/bin/python tools/pack_environment.py dist/lexsem-env.tar.gz

lock: install
	.venv/bin/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--extra dev --output-file requirements.lock setup.cfg
