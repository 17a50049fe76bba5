# Targets under "Measurements" read outside data sets from $(LEXSEM_DATA): see docs/credits.md.
PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)

.PHONY: install demo test test-slow test-cluster lint dist lock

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
	.venv/bin/lint-imports --no-cache

dist: install
	.venv/bin/python tools/pack_environment.py dist/lexsem-env.tar.gz

lock: install
	.venv/bin/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--extra dev --output-file requirements.lock setup.cfg

# Rebuilds lexsem/tagging/data: see docs/tagging.md. Its teacher needs PyTorch, kept out of .venv.
.PHONY: tagger
tagger:
	test -d "$(LEXSEM_DATA)/treebanks" || { echo "Set LEXSEM_DATA: see docs/credits.md."; exit 1; }
	$(PYTHON) -m venv build/tagger/venv
	build/tagger/venv/bin/pip install --quiet --constraint requirements.lock --editable . \
		torch==2.16.0 transformers==5.27.1
	$(TAGGER_STEP)/prepare.py "$(LEXSEM_DATA)" build/tagger
	$(TAGGER_STEP)/knowledge.py "$(LEXSEM_DATA)" build/tagger
	$(TAGGER_STEP)/teacher.py build/tagger
	$(TAGGER_STEP)/student.py build/tagger lexsem/tagging/data
# One thread, so that sums are made in the same order every time.
TAGGER_STEP = OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 build/tagger/venv/bin/python scripts/tagger

.PHONY: reproduce-nouns bench-nouns
reproduce-nouns: install
	.venv/bin/python benchmarks/nouns.py

bench-nouns: install
	.venv/bin/python benchmarks/nouns_speed.py

.PHONY: bench-workbench
bench-workbench: install
	.venv/bin/python benchmarks/workbench.py

# Corpus evidence needs counts and collocates. `make reproduce-nouns` leaves them here.
RELATION_TABLES ?= out/nouns/tables/both
RELATION_OPTIONS = $$(test -d "$(RELATION_TABLES)" && echo --tables $(RELATION_TABLES))

.PHONY: reproduce-relations ablations bench-relations
reproduce-relations: install
	.venv/bin/python benchmarks/relations.py $(RELATION_OPTIONS) paper default related
	.venv/bin/python benchmarks/senses.py $(RELATION_OPTIONS) quality

# Stop it at any time: the next call goes on from the last finished run.
ablations: install
	.venv/bin/python benchmarks/relations.py $(RELATION_OPTIONS) ablations

bench-relations: install
	.venv/bin/python benchmarks/senses.py $(RELATION_OPTIONS) autoextend similarities predict join
