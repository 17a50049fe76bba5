"""The jobs that write tables. A model's kind stands beside the code that knows its format."""

from lexsem.store.records import Kind

TAG = Kind("tag", 1, "lexsem tag", tables=("corpus", "documents", "index"))
TERMS = Kind("terms", 1, "lexsem terms", tables=("terms",))
COUNT = Kind(
    "count", 1, "lexsem count", tables=("counts", "nouns", "means", "features", "count_terms")
)
COLLOCATES = Kind(
    "collocates", 1, "lexsem collocates", tables=("collocates", "sketches", "collocate_terms")
)
NOUN_SIMILARITIES = Kind(
    "noun_similarities", 1, "lexsem features --senses DIR", tables=("noun_similarities",)
)
PAIR_FEATURES = Kind(
    "pair_features", 1, "lexsem features --senses DIR --pairs FILE", tables=("pair_features",)
)
WORDNET = Kind("wordnet", 1, "lexsem run --wordnet FILE", "wordnet")  # A copy of the user's.
# What the last `lexsem run` left, and which earlier results it did not make again.
RUN = Kind("run", 1, "lexsem run")

COUNTING = (TERMS, COUNT, COLLOCATES)  # Their tables are read together, so must be of one corpus.
JOINING = (NOUN_SIMILARITIES, PAIR_FEATURES)
MAKERS = {table: kind for kind in (TAG, *COUNTING, *JOINING) for table in kind.tables}
# Only lexsem's searches read these, so they are never Delta tables.
PLAIN_TABLES = (*TAG.tables, "sketches", "count_terms", "collocate_terms")
