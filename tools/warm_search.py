"""Run the kernels of indexing and searching once, so that no first search waits for Numba."""

import tempfile
from pathlib import Path

import numpy as np

from lexsem.contexts.parser import parse_query
from lexsem.contexts.syntax import Context
from lexsem.corpus import stored
from lexsem.corpus.index import building
from lexsem.corpus.index.segment import Segment
from lexsem.corpus.reader import read_batches
from lexsem.explore.parts import Meetings
from lexsem.explore.search import Deadline, NounSearch, TokenSearch
from lexsem.explore.stretch import Stretch
from lexsem.terms.targets import TermList

TEXT = "big\tJJ\tbig\nfat\tJJ\tfat\ncats\tNNS\tcat\n" + "so\tRB\tso\n" * 20
QUERY = parse_query('[word="b.g"] [word="fat"]? other:[pos="JJ"] @[word="cats"] [word="so"]?')
NEIGHBOURS = parse_query('"big" [] @"cats"')

with tempfile.TemporaryDirectory() as folder:
    Path(folder, "a.vert").write_text(TEXT)
    stored.write_part(f"{folder}/part", next(read_batches(folder)), 0)
    (record,) = building.build_segments([f"{folder}/part"], None)
    building.write_segment(f"{folder}/segment", record)
    segment, context = Segment(f"{folder}/segment"), Context("", "", (QUERY, NEIGHBOURS))
    for search in (
        TokenSearch(context, False, True, "", ""),
        NounSearch(context, "cat", "", TermList(["fat cat"])),
    ):
        for found in search.find(Stretch(segment, 0, None), Deadline()):
            found.lines()
    Meetings([["cat"]], np.array([0])).first(segment, *np.array([[0], [0], [1]]))
