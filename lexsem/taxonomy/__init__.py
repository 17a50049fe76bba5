"""New terms placed in WordNet, by a ranker that was trained on WordNet's own words.

>>> placer = open_placer("out/medical")
>>> [placement] = placer.place(["tacrolimus"], top=3)
>>> [(hypernym.name, hypernym.probability) for hypernym in placement.hypernyms]

Each source of evidence names WordNet words (`votes`). Their synsets and hypernyms are the
candidates (`features`), which a small network weighs (`ranker`). `decision` chooses how general an
answer is.
"""

from lexsem.taxonomy.placer import Hypernym, Placement, Placer
from lexsem.taxonomy.stored import open_placer
from lexsem.taxonomy.table import place

__all__ = ["Hypernym", "Placement", "Placer", "open_placer", "place"]
