import random
from collections import Counter

import pytest

from lexsem.contexts.automaton import compile_contexts
from lexsem.contexts.files import load_contexts, load_relations
from lexsem.contexts.parser import parse_query
from lexsem.contexts.syntax import Context
from lexsem.errors import LexsemError

from support import write


@pytest.mark.parametrize(
    ("query", "message", "column"),
    [
        ('[word="a"]', "no target", 1),
        ("@[] @[]", "only one target", 5),
        ("[] @[]?", "cannot be optional", 4),
        ("(@[] | [])", "one of alternatives", 2),
        ('@[colour="red"]', "no attribute 'colour'", 3),
        ('@[word="("]', "bad regular expression", 8),
        ('@[word="a(?=b)"]', "no lookaround", 8),
        ('@[word="a"%x]', "flags are", 11),
        ('@[word="a"', "ends too early", 11),
        ("@[] []{3,2}", "larger than", 7),
        ("@[] ([]{30}){30}", "over 500 tokens", 5),
        ("@[] []{99999999999999}", "over 500 tokens", 7),
        ("a:[] @[]", "only label", 1),
        ("@[] :: a.word = b.word", "not CQL that lexsem supports", 5),
        ("@[] within text", "not CQL that lexsem supports", 5),
        ("<np> @[]", "not CQL that lexsem supports", 1),
        ("@[] /np[]", "no macro 'np'", 5),
        ("@[word=$pets]", "no list 'pets'", 8),
    ],
)
def test_errors_point_at_the_place(query, message, column):
    with pytest.raises(LexsemError, match=f"{message}.*column {column}\\)"):
        parse_query(query)


@pytest.mark.parametrize(
    "query", ["@[" + "!" * 5000 + 'word="a"]', "@[] " + "(" * 900 + "[]" + ")?" * 900]
)
def test_deep_nesting_is_refused(query):
    with pytest.raises(LexsemError, match="nested"):
        parse_query(query)


def test_mangled_queries_compile_or_give_an_error():
    draw, outcomes = random.Random(0), Counter()
    valid = r'<s> ([pos="DT|J.*"%c & !(word!="a\"")] | "x"){1,2} other:[]  @[lemma="é"%d] []* </s>'
    for _ in range(1500):
        text = list(valid)
        for _ in range(draw.randint(1, 3)):
            at = draw.randrange(len(text))
            text[at : at + draw.randint(0, 3)] = draw.choices(
                valid + "\0\n$/\\'", k=draw.randint(0, 2)
            )
        try:
            compile_contexts([Context("", "", (parse_query("".join(text)),))])
            outcomes["compiled"] += 1
        except LexsemError:
            outcomes["refused"] += 1
    assert min(outcomes["compiled"], outcomes["refused"]) > 50


def test_all_errors_of_a_file_come_together(tmp_path):
    text = """[macros]
loop = '/loop[]'
[unmarked]
fine = '@[]'
first = '[word="a"]'
[marked.EVT]
second = '@[pos="("]'
third = 3
[market.EVT]
"""
    with pytest.raises(LexsemError) as error:
        load_contexts(write(tmp_path / "c.toml", text))
    for part in (
        "5 errors",
        "uses itself",
        "line 5, [unmarked] first",
        "line 7",
        "line 8",
        "market",
    ):
        assert part in str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_macros_and_lists_mean_their_spelled_out_text(tmp_path, encoding):
    text = """[lists]\r\nplaces = ["Café", "a.b"]\r\n[macros]\r\nnp = '[pos="DT"]? [pos="JJ"]*'\r
[marked.LOC]\r\nin = '[lemma=$places%c] /np[] @[]'\r\n"""
    (context,) = load_contexts(write(tmp_path / "c.toml", text.encode(encoding)))
    plain = parse_query(r'[lemma="café|a\.b"%c] [pos="DT"]? [pos="JJ"]* @[]')
    assert (context.name, context.queries[0].before) == ("LOC_in", plain.before)
    assert parse_query(context.queries[0].text).before == plain.before


def test_a_file_with_too_much_query_text_is_refused(tmp_path):
    text = "".join(f"q{i} = '{'[] ' * 400}@[]'\n" for i in range(1000))
    with pytest.raises(LexsemError, match="over 1,000,000 characters"):
        load_contexts(write(tmp_path / "c.toml", "[unmarked]\n" + text))


def test_the_defaults_cover_the_paper():
    groups = Counter(context.group for context in load_contexts())
    assert groups["unmarked"] >= 29
    assert all(groups[name] >= 15 for name in ("INF", "ORG", "LOC", "EVT", "HUM"))
    assert {"modifier", "subject_of", "object_of"} <= {r.name for r in load_relations()}
