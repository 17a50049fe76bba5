# Targets under "Measurements" read outside data sets from $(LEXSEM_DATA): see docs/credits.md.
PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)

.PHONY: install demo test test-slow test-cluster lint dist lock

install: .venv/installed

.venv/installed: setup.cfg requirements.lock
	test -x .venv/bin/pip || $(PYTHON) tools/make_venv.py .venv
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
TAGGER_STEP = OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 build/tagger/venv/bin/python tools/tagger

# Measurements

.PHONY: runs reproduce reproduce-lexicons reproduce-nouns reproduce-relations ablations
.PHONY: bench bench-run bench-counting bench-formats bench-terms bench-search bench-commands
.PHONY: bench-nouns bench-relations bench-workbench bench-scale
BENCHMARK = .venv/bin/python benchmarks
RELATION_OPTIONS = --output out/relations --tables out/general

# The folders that measurements read. `run` renews whatever older code made.
runs: install
	test -d "$(LEXSEM_DATA)/corpus" || { echo "Set LEXSEM_DATA: see docs/credits.md."; exit 1; }
	lexsem run --input "$(LEXSEM_DATA)/corpus" --output out/general
	lexsem run --input "$(LEXSEM_DATA)/domain/medical" --output out/medical

reproduce: reproduce-lexicons reproduce-nouns reproduce-relations

reproduce-lexicons: runs
	$(BENCHMARK)/seeds.py
	$(BENCHMARK)/terms.py ranking
	$(BENCHMARK)/knowledge.py
	$(BENCHMARK)/placing.py out/general
	$(BENCHMARK)/placing.py out/medical --mesh

reproduce-nouns: install
	$(BENCHMARK)/nouns.py

reproduce-relations: runs
	$(BENCHMARK)/relations.py $(RELATION_OPTIONS) default encoder related own-model paper
	$(BENCHMARK)/senses.py $(RELATION_OPTIONS) quality

# Stop it at any time: the next call goes on from the last finished run.
ablations: runs
	$(BENCHMARK)/relations.py $(RELATION_OPTIONS) ablations

bench: bench-run bench-counting bench-formats bench-terms bench-search bench-commands

bench-run: install
	$(BENCHMARK)/whole_run.py

bench-counting: install
	$(BENCHMARK)/counting.py

bench-formats: install
	$(BENCHMARK)/formats.py
	$(BENCHMARK)/limits.py

bench-terms: install
	$(BENCHMARK)/terms.py phrases counting

bench-search: runs
	$(BENCHMARK)/search.py --results out/general --copies 20

bench-commands: install
	$(BENCHMARK)/commands.py

bench-scale: install
	$(BENCHMARK)/scale.py
	$(BENCHMARK)/terms.py --tokens 2B scale

bench-nouns: install
	$(BENCHMARK)/nouns_speed.py

bench-relations: runs
	$(BENCHMARK)/senses.py $(RELATION_OPTIONS) autoextend similarities predict join

bench-workbench: runs
	$(BENCHMARK)/workbench.py out/general
	$(BENCHMARK)/serve.py out/general
	$(BENCHMARK)/placing.py out/general --speed
