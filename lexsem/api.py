"""The names of `import lexsem`. Each is the function behind a command: see docs/python.md.

Type checkers import this module. `lexsem` only reads it, and imports each name on first use.
"""

from lexsem.corpus.export import export_corpus
from lexsem.corpus.inspect import inspect_corpus
from lexsem.corpus.layout import Reading
from lexsem.corpus.treebanks import train_tagger
from lexsem.errors import LexsemError
from lexsem.explore.explorer import Explorer
from lexsem.explore.keywords import keywords
from lexsem.explore.kwic import kwic
from lexsem.explore.sketch import sketch, sketch_difference
from lexsem.lexicon.exports.saving import export_lexicon
from lexsem.lexicon.listing import read_lexicon
from lexsem.lexicon.related import related
from lexsem.nouns.settings import NounSettings
from lexsem.pipeline.corpus import collocates, count, find_terms, tag
from lexsem.pipeline.demo import demo_corpus, demo_pairs
from lexsem.pipeline.features import features
from lexsem.pipeline.nouns import evaluate_nouns, gold_lists, predict_nouns, train_nouns
from lexsem.pipeline.relations import (
    evaluate_relations,
    make_senses,
    senses_of_corpus,
    train_relations,
)
from lexsem.pipeline.report import write_report
from lexsem.pipeline.request import RunOptions
from lexsem.pipeline.run import run
from lexsem.relations.methods import RelationMethod
from lexsem.relations.model import load_model as load_relations
from lexsem.spark.frames import read_frame
from lexsem.spark.indexing import index_folder as index
from lexsem.spark.job import JobOptions
from lexsem.spark.session import Launch
from lexsem.store import open_run, read_table
from lexsem.taxonomy import place
from lexsem.vectors.knowledge import load_knowledge
from lexsem.vectors.training import train_vectors
from lexsem.web.notebook import explain
from lexsem.web.server import serve
from lexsem.wordnet.importer import import_wordnet
