"""The names of `import lexsem`. Each is the function behind a command: see docs/python.md."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from lexsem import storage
from lexsem.corpus.layout import Reading
from lexsem.errors import LexsemError
from lexsem.explore.kwic import kwic
from lexsem.explore.sketch import sketch
from lexsem.lexicon.explain import explain
from lexsem.lexicon.workbook import export_lexicon, read_lexicon
from lexsem.nouns import gold
from lexsem.nouns.evaluation import evaluate as evaluate_nouns
from lexsem.nouns.lexicon import predict as predict_nouns
from lexsem.nouns.study import Settings as NounSettings
from lexsem.nouns.training import train as train_nouns
from lexsem.pipeline.demo import demo_corpus, demo_pairs
from lexsem.pipeline.run import run
from lexsem.relations.evaluation import evaluate as evaluate_relations
from lexsem.relations.methods import Method as RelationMethod
from lexsem.relations.model import load_model as load_relations
from lexsem.relations.proposals import related
from lexsem.relations.training import train as train_relations
from lexsem.spark.counting import count_collocates, count_contexts
from lexsem.spark.features import join_features
from lexsem.spark.frames import Corpus, as_inputs, read_frame, use_session
from lexsem.spark.job import JobOptions, Step
from lexsem.spark.session import Launch
from lexsem.spark.tagging import tag_corpus
from lexsem.store import open_run, read_table
from lexsem.vectors.building import make_senses
from lexsem.vectors.training import train_vectors
from lexsem.web.page import write_report

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

__all__ = [
    "JobOptions",
    "Launch",
    "LexsemError",
    "NounSettings",
    "Reading",
    "RelationMethod",
    "collocates",
    "count",
    "demo_corpus",
    "demo_pairs",
    "evaluate_nouns",
    "evaluate_relations",
    "explain",
    "export_lexicon",
    "features",
    "gold_lists",
    "kwic",
    "load_relations",
    "make_senses",
    "open_run",
    "predict_nouns",
    "read_frame",
    "read_lexicon",
    "read_table",
    "related",
    "run",
    "sketch",
    "tag",
    "train_nouns",
    "train_relations",
    "train_vectors",
    "write_report",
]


def tag(
    inputs: Corpus,
    output: storage.Path,
    *,
    dedupe: bool = False,
    options: JobOptions | None = None,
    spark: "SparkSession | None" = None,
) -> Step:
    """Tokenize, tag and store a corpus. `output` is then valid as the input of any step."""
    with as_inputs(inputs, output, spark, options) as paths:
        return tag_corpus(paths, output, dedupe, options)


def count(
    inputs: Corpus,
    output: storage.Path,
    *,
    contexts: storage.Path | None = None,
    min_freq: int = 1,
    options: JobOptions | None = None,
    spark: "SparkSession | None" = None,
) -> Step:
    """Write the tables nouns, counts, means and features. Returns their entry in run.json."""
    with as_inputs(inputs, output, spark, options) as paths:
        return count_contexts(paths, output, contexts, min_freq, options)


def collocates(
    inputs: Corpus,
    output: storage.Path,
    *,
    contexts: storage.Path | None = None,
    options: JobOptions | None = None,
    spark: "SparkSession | None" = None,
) -> Step:
    """Write the table collocates. Returns its entry in run.json."""
    with as_inputs(inputs, output, spark, options) as paths:
        return count_collocates(paths, output, contexts, options)


def features(
    tables: storage.Path,
    senses: Path | str,
    *,
    pairs: Path | str | None = None,
    classes: Path | None = None,
    spark: "SparkSession | None" = None,
) -> dict[str, Step]:
    """Write the table noun_similarities, and pair_features if given pairs."""
    use_session(spark)
    return join_features(tables, senses, pairs, classes)


def gold_lists(tables: Path | str | None = None, **options: Any) -> pa.Table:
    """Balanced lists, as rows of noun, class and member. Options are those of `nouns gold`."""
    labels = gold.gold_lists(tables, **options)
    return pa.table(list(zip(*labels, strict=True)), ["noun", "class", "member"])
