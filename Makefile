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

.PHONY: reproduce reproduce-nouns reproduce-relations ablations
.PHONY: bench bench-counting bench-commands bench-nouns bench-relations bench-workbench bench-scale
BENCHMARK = .venv/bin/python benchmarks
# Counts and collocates of the whole corpus, for the rows with corpus evidence.
RELATION_TABLES ?= out/nouns/tables/both
RELATION_OPTIONS = --output out/relations --tables $(RELATION_TABLES)

$(RELATION_TABLES)/collocates: | install
	test -d "$(LEXSEM_DATA)/corpus" || { echo "Set LEXSEM_DATA: see docs/credits.md."; exit 1; }
	.venv/bin/lexsem tag --input "$(LEXSEM_DATA)/corpus" --output $(RELATION_TABLES)
	.venv/bin/lexsem count --input $(RELATION_TABLES) --output $(RELATION_TABLES)
	.venv/bin/lexsem collocates --input $(RELATION_TABLES) --output $(RELATION_TABLES)

reproduce: reproduce-nouns reproduce-relations

reproduce-nouns: install
	$(BENCHMARK)/nouns.py

reproduce-relations: $(RELATION_TABLES)/collocates
	$(BENCHMARK)/relations.py $(RELATION_OPTIONS) paper default related
	$(BENCHMARK)/senses.py $(RELATION_OPTIONS) quality

# Stop it at any time: the next call goes on from the last finished run.
ablations: $(RELATION_TABLES)/collocates
	$(BENCHMARK)/relations.py $(RELATION_OPTIONS) ablations

bench: bench-counting bench-commands

bench-counting: install
	$(BENCHMARK)/counting.py

bench-commands: install
	$(BENCHMARK)/formats.py
	$(BENCHMARK)/commands.py
	$(BENCHMARK)/limits.py

bench-scale: install
	$(BENCHMARK)/scale.py

bench-nouns: install
	$(BENCHMARK)/nouns_speed.py

bench-relations: $(RELATION_TABLES)/collocates
	$(BENCHMARK)/senses.py $(RELATION_OPTIONS) autoextend similarities predict join

bench-workbench: install
	$(BENCHMARK)/workbench.py
