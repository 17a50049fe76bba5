"""Counts by one tagger identity are added up, so equal identities must mean equal output."""

import xxhash

from lexsem.corpus.cleaning import unwrapped, without_markup

from support import read, write

SAMPLE = """Dr. O'Neil's well-known e-mail (see http://example.org/a?b=1, or x@y.org) didn't arrive.
"Can't we go at 3:30pm?" she asked... The U.S. spent $1,200.50, or 5%, in the '90s :-) 👍🏽 漢字。
Effects Of Budesonide On The Airways Of Children
THE DOGS CHASED THE GEESE ACROSS TWO FIELDS
Mitochondria, ganglia and adenocarcinomas were studied in C. elegans, as were keratoses and SIRS.
The happiest vloggers were zorbing; their wives gonna buy bigger boxes, e.g. No. 5, etc. It works.
The ﬁrst far\xadmer sold fish &amp; chips<br>at the café.
"""
# If the output changes, raise RULES_VERSION in tagging/tagger.py and add a line. Never change one.
OUTPUTS = {"lexsem-9b4d958d04493226-rules2": "fc8360ea7ef1e631"}


def test_the_output_changes_only_with_the_version(tmp_path, tagger):
    tagged = read(write(tmp_path / "c", SAMPLE), wrapped=False)
    cleaned = without_markup(unwrapped("mar-\nket and well-\nknown &lt;b&gt;"))
    assert xxhash.xxh3_64_hexdigest(repr((tagged, cleaned)).encode()) == OUTPUTS[tagger.identity]


def test_headings_keep_their_common_nouns(tmp_path):
    text = "Farmers Sell Horses at the Market in Paris\nNew York Times\nIt rose by 5%."
    nouns = [
        [w for w, tag, _ in s if tag in ("NN", "NNS")] for s in read(write(tmp_path / "c", text))
    ]
    assert nouns == [["Farmers", "Horses", "Market"], [], []]
