"""What gensim's users do for terms and similar words: Phrases, then word2vec, at their defaults.

python benchmarks/gensim_peer.py FOLDER
"""

import re
import sys
import tempfile
from pathlib import Path

from gensim.models import Phrases, Word2Vec
from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS
from measure import CORES, files_in


def sentences(folder):
    for path in files_in(folder):
        lines = path.read_text("utf-8", "replace").lower().splitlines()
        yield from filter(None, (re.findall(r"\w+", line) for line in lines))


if __name__ == "__main__":
    corpus = Path(sys.argv[1])
    phrases = Phrases(sentences(corpus), connector_words=ENGLISH_CONNECTOR_WORDS).freeze()
    with tempfile.TemporaryDirectory() as work:
        with open(joined := f"{work}/joined.txt", "w", encoding="utf-8") as file:
            for words in sentences(corpus):
                print(*phrases[words], file=file)
        Word2Vec(corpus_file=joined, workers=CORES)
