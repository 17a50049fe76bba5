"""Parse WN-LMF, the XML format of the Global WordNet Association, in versions 1.0 to 1.4."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from lzma import LZMAError
from pathlib import Path
from typing import BinaryIO, NamedTuple

from lxml import etree
from tqdm import tqdm
from xopen import xopen

from lexsem.errors import LexsemError
from lexsem.wordnet import ili
from lexsem.wordnet.graph import lemma_key

# Open English WordNet has about 100 MB, 1.2 million elements, and 75 senses of one word.
MAX_BYTES, MAX_ELEMENTS = 1_000_000_000, 10_000_000
MAX_SENSES, MAX_LEXFILES = 1000, 200


class LmfLink(NamedTuple):
    kind: str
    target: str


class LmfSense(NamedTuple):
    id: str
    entry: str
    written: str
    pos: str
    synset: str
    frequency: int
    links: list[LmfLink]


class LmfSynset(NamedTuple):
    ili: str
    pos: str
    lexfile: str
    definition: str
    examples: str
    members: list[str]  # of senses or of entries: both are in use
    links: list[LmfLink]


@dataclass
class LmfContent:
    senses: list[LmfSense] = field(default_factory=list)
    synsets: dict[str, LmfSynset] = field(default_factory=dict)
    forms: list[tuple[str, str, str]] = field(default_factory=list)  # part of speech, form, lemma
    extends_packaged: bool = False


def parse_lmf(path: Path) -> LmfContent:
    content = LmfContent()
    try:
        with xopen(path, "rb", threads=0) as file:
            elements = _elements(path, file)
            for element in tqdm(
                elements, "Reading WordNet", unit=" records", delay=2, disable=None
            ):
                try:
                    _read(element, content)
                except (KeyError, ValueError) as error:
                    fault = (
                        f"lacks {error}" if isinstance(error, KeyError) else f"is wrong: {error}"
                    )
                    raise LexsemError(
                        f"{path}, line {element.sourceline}: {element.tag} {fault}. Correct it."
                    ) from error
    except etree.XMLSyntaxError as error:
        raise LexsemError(
            f"{path} is not well-formed XML: {error.msg}. Give a WN-LMF file or a database folder."
        ) from error
    except (EOFError, OSError, zlib.error, LZMAError) as error:
        raise LexsemError(f"{path} cannot be read: {error}. Fetch it again.") from error
    _check(path, content)
    return content


def _elements(path: Path, file: BinaryIO) -> Iterator[etree._Element]:
    """Each lexicon as it opens, then its entries and synsets. No DTD or entity is loaded."""
    parser = etree.XMLPullParser(("start", "end"), resolve_entities=False, no_network=True)
    size = count = 0
    while block := file.read(1 << 16):
        parser.feed(block)
        for event, element in parser.read_events():
            if event == "start":
                if (count := count + 1) == 1:
                    _check_root(path, element)
                elif element.tag in ("Lexicon", "LexiconExtension"):
                    _check_lexicon(path, element)
                    yield element
            elif element.tag in ("LexicalEntry", "Synset"):
                yield element
                element.clear()
        if (size := size + len(block)) > MAX_BYTES or count > MAX_ELEMENTS:
            raise LexsemError(
                f"{path} is past the limit of {MAX_BYTES:,} bytes or {MAX_ELEMENTS:,} elements. "
                "Give the English wordnet alone."
            )
    parser.close()


def _check_root(path: Path, root: etree._Element) -> None:
    declarations = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise LexsemError(
            f"{path} declares XML entities, which lexsem never expands. Spell them out."
        )
    if root.tag != "LexicalResource":
        raise LexsemError(f"{path} starts with <{root.tag}>. WN-LMF starts with <LexicalResource>.")


def _check_lexicon(path: Path, lexicon: etree._Element) -> None:
    place, language = f"{path}, line {lexicon.sourceline}", lexicon.get("language", "en")
    if lexicon.tag == "LexiconExtension":
        raise LexsemError(f"{place}: this only extends another wordnet. Give a whole one.")
    if not re.fullmatch(r"eng?([-_].*)?", language.lower()):
        raise LexsemError(f"{place}: the language is {language!r}. Give an English wordnet alone.")


def _read(element: etree._Element, content: LmfContent) -> None:
    if element.tag == "Lexicon":
        content.extends_packaged |= _dublin_core(element, "source") == ili.EXTENDED
    elif element.tag == "LexicalEntry":
        _read_entry(element, content)
    elif (name := element.attrib["id"]) in content.synsets:
        raise ValueError(f"another has the id {name}")
    else:
        content.synsets[name] = LmfSynset(
            element.get("ili", ""),
            element.get("partOfSpeech", ""),
            _plain(element.get("lexfile") or _dublin_core(element, "subject")),
            _plain(element.findtext("Definition", "")),
            " ".join(example.text or "" for example in element.iterchildren("Example")),
            element.get("members", "").split(),
            _links(element, "SynsetRelation"),
        )


def _read_entry(entry: etree._Element, content: LmfContent) -> None:
    if (lemma := entry.find("Lemma")) is None:
        raise KeyError("Lemma")
    if not (written := _plain(lemma.attrib["writtenForm"])):
        raise KeyError("writtenForm")
    pos = lemma.attrib["partOfSpeech"]
    for form in entry.iterchildren("Form"):
        if spelling := lemma_key(_plain(form.attrib["writtenForm"])):
            content.forms.append((pos.replace("s", "a"), spelling, lemma_key(written)))
    for sense in entry.iterchildren("Sense"):
        ids = sense.attrib["id"], entry.get("id", "")
        count = min(abs(int(sense.findtext("Count") or 0)), 2**31 - 1)
        links = _links(sense, "SenseRelation")
        content.senses.append(LmfSense(*ids, written, pos, sense.attrib["synset"], count, links))


def _links(element: etree._Element, tag: str) -> list[LmfLink]:
    return [
        LmfLink(link.attrib["relType"], link.attrib["target"]) for link in element.iterchildren(tag)
    ]


def _dublin_core(element: etree._Element, name: str) -> str:
    """The attribute dc:NAME. Its namespace differs between versions."""
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")


def _plain(text: str) -> str:
    return " ".join(text.split())


def _check(path: Path, content: LmfContent) -> None:
    for sense in content.senses:
        if sense.synset not in content.synsets:
            raise LexsemError(
                f"{path}: {sense.written!r} has a sense in {sense.synset}, which the file lacks. "
                "Give a whole wordnet."
            )
    words = Counter(lemma_key(sense.written) for sense in content.senses)
    synsets = Counter(sense.synset for sense in content.senses)
    for name, count in words.most_common(1) + synsets.most_common(1):
        if count > MAX_SENSES:
            raise LexsemError(f"{path}: {name} has {count:,} senses. The limit is {MAX_SENSES:,}.")
    if len({synset.lexfile for synset in content.synsets.values()}) > MAX_LEXFILES:
        raise LexsemError(f"{path} has more than the limit of {MAX_LEXFILES} lexicographer files.")
