"""Tagsets, normalised to Penn."""

import re
from functools import lru_cache


def _pairs(text: str) -> dict[str, str]:
    return {tag: penn for pair in text.split() for tag, penn in [pair.split("=")]}


_PENN_TAGS = """CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP
    SYM TO UH VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB . , : `` '' $ # -LRB- -RRB- HYPH NFP ADD AFX GW
    XX"""
_VERB_FORMS = ("", "D", "G", "N", "P", "Z")
_PENN = {tag: tag for tag in _PENN_TAGS.split()} | _pairs("(=-LRB- )=-RRB- \"='' _SP=XX")
# With Sketch Engine's additions: possessive nouns and pronouns, and Z for a lone "'s".
_TREETAGGER = _pairs(
    "NP=NNP NPS=NNPS PP=PRP PP$=PRP$ SENT=. IN/THAT=IN PPZ=PRP$ WPZ=WP$ NNZ=NN NNSZ=NNS NPZ=NNP"
    " NPSZ=NNPS CDZ=CD Z=POS"
) | {f"V{verb}{form}": f"VB{form}" for verb in "VHD" for form in _VERB_FORMS}
_CLAWS5 = _pairs(
    """AJ0=JJ AJC=JJR AJS=JJS AT0=DT AV0=RB AVP=RP AVQ=WRB CJC=CC CJS=IN CJT=IN CRD=CD DPS=PRP$
    DT0=DT DTQ=WDT EX0=EX ITJ=UH NN0=NN NN1=NN NN2=NNS NP0=NNP ORD=JJ PNI=PRP PNP=PRP PNQ=WP
    PNX=PRP POS=POS PRF=IN PRP=IN PUL=-LRB- PUN=, PUQ='' PUR=-RRB- TO0=TO UNC=FW VM0=MD XX0=RB
    ZZ0=SYM"""
) | {
    f"V{verb}{form}": penn
    for verb in "BDHV"
    for form, penn in _pairs("B=VBP D=VBD G=VBG I=VB N=VBN Z=VBZ").items()
}
_UPOS = _pairs(
    """ADJ=JJ ADP=IN ADV=RB AUX=VB CCONJ=CC CONJ=CC DET=DT INTJ=UH NOUN=NN NUM=CD PART=RP PRT=RP
    PRON=PRP PROPN=NNP PUNCT=, SCONJ=IN SYM=SYM VERB=VB X=FW SPACE=XX"""
)

_TO_UPOS = _pairs(
    """NNP=PROPN NN=NOUN VB=VERB MD=AUX JJ=ADJ RB=ADV WR=ADV PR=PRON WP=PRON EX=PRON DT=DET PD=DET
    WD=DET IN=ADP RP=ADP CC=CCONJ CD=NUM TO=PART PO=PART UH=INTJ SY=SYM $=SYM #=SYM HY=PUNCT
    NF=PUNCT"""
)

# TreeTagger's tags never clash with Penn's, so a file may mix them.
TO_PENN = {
    "penn": _PENN | _TREETAGGER,
    "treetagger": _PENN | _TREETAGGER,
    "claws5": _CLAWS5,
    "upos": _UPOS,
}
# For the tags that stand for any punctuation mark.
PUNCTUATION = _pairs(".=. !=. ?=. :=: ;=: -=: --=: ...=: (=-LRB- )=-RRB- \"='' “=`` ”=''")

_AMBIGUOUS = re.compile(r"([A-Z0-9]{3})-[A-Z0-9]{3}")
_MODALS = frozenset(("can", "could", "may", "might", "must", "shall", "should", "will", "would"))
_PARTICLES = _pairs("to=TO not=RB n't=RB n’t=RB 's=POS ’s=POS '=POS ’=POS")
_WH_WORDS = _pairs("who=WP whom=WP what=WP whose=WP$ which=WDT where=WRB when=WRB why=WRB how=WRB")
_POSSESSIVES = frozenset(("my", "your", "his", "its", "our", "their"))
_VERB_WORDS = _pairs("am=VBP are=VBP was=VBD been=VBN")


@lru_cache(4096)
def to_penn(tag: str, tagset: str) -> str | None:
    """The Penn tag, or None if the tagset lacks `tag`."""
    tag = tag.strip().upper()
    ambiguous = _AMBIGUOUS.fullmatch(tag) if tagset == "claws5" else None
    return TO_PENN[tagset].get(ambiguous[1] if ambiguous else tag)


def to_upos(penn: str) -> str:
    """The usual UPOS tag. Penn tags cannot tell auxiliaries or subordinators apart."""
    return _TO_UPOS.get(penn[:3]) or _TO_UPOS.get(penn[:2], "X" if penn.isalpha() else "PUNCT")


def is_treetagger(tags: set[str]) -> bool:
    return not tags.isdisjoint(_TREETAGGER)


def refine_upos(upos: str, feats: str, word: str, lemma: str) -> str:
    """The Penn tag for a UPOS tag, from FEATS or, where those are missing, from the word."""
    word, lemma = word.lower(), lemma.lower()
    inflected = feats in ("", "_") and lemma not in ("", "_", word)
    if upos in ("NOUN", "PROPN"):
        plural = inflected or "Number=Plur" in feats or "Number=Ptan" in feats
        return _UPOS[upos] + "S" * plural
    if upos == "AUX" and (word in _MODALS or lemma in _MODALS):
        return "MD"
    if upos in ("VERB", "AUX"):
        return _verb_by_ending(word) if inflected else _verb_by_feats(feats)
    if upos in ("PRON", "DET", "ADV", "SCONJ") and word in _WH_WORDS:
        return _WH_WORDS[word]
    if upos in ("PRON", "DET") and ("Poss=Yes" in feats or word in _POSSESSIVES):
        return "PRP$"
    if upos in ("ADJ", "ADV"):
        return _UPOS[upos] + "R" * ("Degree=Cmp" in feats) + "S" * ("Degree=Sup" in feats)
    if upos == "PUNCT":
        return PUNCTUATION.get(word, ",")
    return _PARTICLES.get(word, "RP") if upos in ("PART", "PRT") else _UPOS[upos]


def _verb_by_feats(feats: str) -> str:
    if "VerbForm=Ger" in feats:
        return "VBG"
    if "VerbForm=Part" in feats:
        return "VBG" if "Tense=Pres" in feats else "VBN"
    if "Tense=Past" in feats:
        return "VBD"
    if "Tense=Pres" in feats:
        return "VBZ" if "Person=3" in feats and "Number=Plur" not in feats else "VBP"
    return "VB"


def _verb_by_ending(word: str) -> str:
    regular = "VBZ" if word.endswith("s") else "VBG" if word.endswith("ing") else "VBD"
    return _VERB_WORDS.get(word, regular)
