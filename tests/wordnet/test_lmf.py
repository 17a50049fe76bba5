import gzip

import pytest

from lexsem.errors import LexsemError
from lexsem.wordnet import ili, lmf_parser, load_wordnet
from lexsem.wordnet.importer import import_wordnet

DOCTYPE = '<!DOCTYPE LexicalResource SYSTEM "WN-LMF-1.1.dtd">'
# In the shape of Open English WordNet.
XML = f"""<?xml version="1.0" encoding="UTF-8"?>
{DOCTYPE}
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="t" label="T" language="en" email="" license="" version="1">
<LexicalEntry id="t-Goose-n"><Lemma writtenForm="Goose" partOfSpeech="n"/>
  <Sense id="s1" synset="t-00000003-n"/></LexicalEntry>
<LexicalEntry id="t-goose-n"><Lemma writtenForm="goose" partOfSpeech="n"/>
  <Sense id="s2" synset="t-00000002-n"><Count>7</Count></Sense></LexicalEntry>
<LexicalEntry id="t-oie-n"><Lemma writtenForm="grande &#233;oie" partOfSpeech="n"/>
  <Form writtenForm="grandes &#233;oix"/><Sense id="s3" synset="t-00000002-n"/></LexicalEntry>
<LexicalEntry id="t-dog-n"><Lemma writtenForm="dog" partOfSpeech="n"/>
  <Sense id="s4" synset="t-00000001-n"><SenseRelation relType="derivation" target="s5"/></Sense>
</LexicalEntry>
<LexicalEntry id="t-doggy-s"><Lemma writtenForm="doggy" partOfSpeech="s"/>
  <Sense id="s5" synset="t-00000004-s"/></LexicalEntry>
<Synset id="t-00000001-n" ili="i46360" partOfSpeech="n" lexfile="noun.animal">
  <Definition>chases
    geese &amp; such</Definition><SynsetRelation relType="hyponym" target="t-00000002-n"/></Synset>
<Synset id="t-00000002-n" ili="" members="t-oie-n t-goose-n" partOfSpeech="n" dc:subject="noun.x"/>
<Synset id="t-00000003-n" ili="in" partOfSpeech="n">
  <SynsetRelation relType="instance_hypernym" target="t-00000002-n"/></Synset>
<Synset id="t-00000004-s" ili="" partOfSpeech="s"/>
<Synset id="t-00000005-n" ili="" partOfSpeech="n"/>
</Lexicon></LexicalResource>
"""
SAVED = {
    "w.xml": str.encode,
    "w.xml.gz": lambda text: gzip.compress(text.encode()),
    "wide.xml": lambda text: text.replace("UTF-8", "UTF-16").replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_wordnet_is_read(tmp_path, caplog, name):
    (tmp_path / name).write_bytes(SAVED[name](XML))
    (tmp_path / "WN-LMF-1.1.dtd").write_text("broken, and never opened")
    wordnet, packaged = import_wordnet(tmp_path / name, tmp_path / "w.npz"), load_wordnet()
    bird, person = wordnet.sense_synset[wordnet.senses_of_form("geese")]
    dog = wordnet.synset("dog.n.01")
    assert (wordnet.name(bird), wordnet.name(person)) == ("grande_éoie.n.01", "goose.n.02")
    assert wordnet.base_forms("grandes éoix", "n") == ["grande_éoie"]
    assert wordnet.links("hypernym")[bird].tolist() == [dog] and wordnet.is_instance[person]
    assert [wordnet.name(each) for each in wordnet.links("derivation")[dog]] == ["doggy.s.01"]
    assert wordnet.definitions[dog] == "chases geese & such"
    assert [wordnet.lemmas[lemma] for lemma in wordnet.glosses[dog]] == ["goose"]
    assert [wordnet.lexfiles[at] for at in wordnet.synset_lexfile[:2]] == ["noun.animal", "noun.x"]
    counts = wordnet.frequencies("n")
    assert (counts["goose"], counts["dog"]) == (7, packaged.frequencies("n")["dog"])
    assert "left out 1 synsets" in caplog.text


def with_entities(declarations):
    declared = XML.replace(DOCTYPE, f"<!DOCTYPE LexicalResource [{declarations}]>")
    return declared.replace("chases", "&e9;")


NESTED = "".join(f'<!ENTITY e{at} "{f"&e{at - 1};" * 10}">' for at in range(1, 10))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (with_entities(f'<!ENTITY e0 "ha">{NESTED}'), "entit"),
        (with_entities('<!ENTITY e9 SYSTEM "w.xml">'), "declares XML entities"),
        (XML[:900], "not well-formed XML"),
        ("", "not well-formed XML"),
        ("<TEI/>", "starts with <TEI>"),
        ("<LexicalResource/>", "no synsets"),
        (XML.replace('"en"', '"fr"'), "line 4: the language is 'fr'"),
        (XML.replace("Lexicon", "LexiconExtension"), "only extends"),
        (XML.replace('writtenForm="dog"', ""), "line 11: LexicalEntry lacks 'writtenForm'"),
        (XML.replace('id="t-00000005-n"', 'id="t-00000003-n"'), "another has the id"),
        (XML.replace('synset="t-00000003-n"', 'synset="gone"'), "'Goose' has a sense in gone"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused(tmp_path, text, message):
    (tmp_path / "w.xml").write_text(text)
    with pytest.raises(LexsemError, match=message):
        import_wordnet(tmp_path / "w.xml", tmp_path / "w.npz")
    assert not (tmp_path / "w.npz").exists()


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_ELEMENTS", "MAX_SENSES", "MAX_LEXFILES"])
def test_a_file_past_a_limit_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(lmf_parser, limit, 1)
    (tmp_path / "w.xml").write_text(XML)
    with pytest.raises(LexsemError, match="limit"):
        import_wordnet(tmp_path / "w.xml", tmp_path / "w.npz")


def test_the_interlingual_index_is_the_published_one():
    published = {"able.a.01": "i1", "breathe.v.01": "i21778", "dog.n.01": "i46360"}
    ours = ili.identifiers(wordnet := load_wordnet())
    assert {name: ours[wordnet.synset(name)] for name in published} == published
