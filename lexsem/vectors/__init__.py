"""Word vectors, and the sense and concept vectors that AutoExtend derives from them."""

from lexsem.vectors.files import load_vectors
from lexsem.vectors.knowledge import WordKnowledge, load_knowledge
from lexsem.vectors.senses import Senses, load_senses
from lexsem.vectors.words import WordVectors

__all__ = [
    "Senses",
    "WordKnowledge",
    "WordVectors",
    "load_knowledge",
    "load_senses",
    "load_vectors",
]
