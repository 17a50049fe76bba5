"""Tagsets, normalised to Penn."""

import re
from collections import Counter
from collections.abc import Sequence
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
_CLAWS7 = _pairs(
    """APPGE=PRP$ AT=DT AT1=DT BCL=IN CC=CC CCB=CC CS=IN CSA=IN CSN=IN CST=IN CSW=IN DA=JJ DA1=JJ
    DA2=JJ DAR=JJR DAT=JJS DB=PDT DB2=DT DD=DT DD1=DT DD2=DT DDQ=WDT DDQGE=WP$ DDQV=WDT EX=EX FO=SYM
    FU=FW FW=FW GE=POS IF=IN II=IN IO=IN IW=IN JJ=JJ JJR=JJR JJT=JJS JK=JJ MC=CD MC1=CD MC2=CD
    MCGE=CD MCMC=CD MD=JJ MF=CD ND1=NN NN=NN NN1=NN NN2=NNS NNA=NNP NNB=NNP NNJ=NN NNJ2=NNS NNL1=NNP
    NNL2=NNPS NNO=CD NNO2=NNS NNT1=NN NNT2=NNS NNU=NN NNU1=NN NNU2=NNS NP=NNP NP1=NNP NP2=NNPS
    NPD1=NNP NPD2=NNPS NPM1=NNP NPM2=NNPS NPX=NNP PN=PRP PN1=PRP PNQO=WP PNQS=WP PNQV=WP PNX1=PRP
    PPGE=PRP PPH1=PRP PPHO1=PRP PPHO2=PRP PPHS1=PRP PPHS2=PRP PPIO1=PRP PPIO2=PRP PPIS1=PRP
    PPIS2=PRP PPX1=PRP PPX2=PRP PPY=PRP RA=RB REX=RB RG=RB RGQ=WRB RGQV=WRB RGR=RBR RGT=RBS RL=RB
    RP=RP RPK=RP RR=RB RRQ=WRB RRQV=WRB RRR=RBR RRT=RBS RT=RB TO=TO UH=UH VB0=VB VBDR=VBD VBDZ=VBD
    VBM=VBP VBR=VBP VM=MD VMK=MD VVGK=VBG VVNK=VBN XX=RB ZZ1=SYM ZZ2=SYM ZZ=SYM NULL=XX"""
) | {
    f"V{verb}{form}": penn
    for verb in "BDHV"
    for form, penn in _pairs("0=VBP D=VBD G=VBG I=VB N=VBN Z=VBZ").items()
    if verb + form != "B0"
}
_BROWN = _pairs(
    """ABL=PDT ABN=PDT ABX=DT AP=JJ AT=DT BE=VB BED=VBD BEDZ=VBD BEG=VBG BEM=VBP BEN=VBN BER=VBP
    BEZ=VBZ CC=CC CD=CD CS=IN DO=VBP DOD=VBD DOZ=VBZ DT=DT DTI=DT DTS=DT DTX=DT EX=EX FW=FW HV=VBP
    HVD=VBD HVG=VBG HVN=VBN HVZ=VBZ IN=IN JJ=JJ JJR=JJR JJS=JJ JJT=JJS MD=MD NN=NN NNS=NNS NP=NNP
    NPS=NNPS NR=NN NRS=NNS OD=JJ PN=PRP PP$=PRP$ PP$$=PRP PPL=PRP PPLS=PRP PPO=PRP PPS=PRP PPSS=PRP
    QL=RB QLP=RB RB=RB RBR=RBR RBT=RBS RN=RB RP=RP TO=TO UH=UH VB=VB VBD=VBD VBG=VBG VBN=VBN VBZ=VBZ
    WDT=WDT WP$=WP$ WPO=WP WPS=WP WQL=WRB WRB=WRB *=RB NEG=RB NIL=XX PPG=PRP$ PPGG=PRP WPG=WP$"""
)
_UPOS = _pairs(
    """ADJ=JJ ADP=IN ADV=RB AUX=VB CCONJ=CC CONJ=CC DET=DT INTJ=UH NOUN=NN NUM=CD PART=RP PRT=RP
    PRON=PRP PROPN=NNP PUNCT=, SCONJ=IN SYM=SYM VERB=VB X=FW SPACE=XX"""
)

_TO_UPOS = _pairs(
    """NNP=PROPN NN=NOUN VB=VERB MD=AUX JJ=ADJ RB=ADV WR=ADV PR=PRON WP=PRON EX=PRON DT=DET PD=DET
    WD=DET IN=ADP RP=ADP CC=CCONJ CD=NUM TO=PART PO=PART UH=INTJ SY=SYM $=SYM #=SYM HY=PUNCT
    NF=PUNCT"""
)

# The word tells which mark it is.
PUNCTUATION = _pairs(
    ".=. !=. ?=. :=: ;=: -=: --=: ...=: (=-LRB- )=-RRB- \"='' “=`` ”='' ``=`` ''=''"
)
ANY_MARK = ("PUNCT", "PUN", "PCT", "Y")
_MARKS = PUNCTUATION | _pairs(",=, '='' `=`` PUNCT=,")

TO_PENN = {
    # TreeTagger's tags never clash with Penn's, so a file may mix them.
    "penn": _PENN | _TREETAGGER | {"PUNCT": ","},
    "treetagger": _PENN | _TREETAGGER | {"PUNCT": ","},
    "claws5": _CLAWS5 | {"PUNCT": ","},
    "claws7": _CLAWS7 | _MARKS | {"Y": ","},
    "brown": _BROWN | _MARKS | {"PCT": ","},
    "upos": _UPOS,
}
# What is taken off a tag before it is looked up.
_ADDITIONS = {
    "claws5": re.compile(r"(?<=^\w{3})-\w{3}$"),  # The second of two tags.
    # The same; marks of a rare reading; and the place in a phrase, as in II21.
    "claws7": re.compile(r"(?<=\w)[_ %@].*|(?<=[A-Z1])[2-6][1-6](?:[_ %@].*)?$"),
    # Titles, headlines and citations; what is contracted to the word; the tag of a foreign word.
    "brown": re.compile(r"-(?:TL|HL|NC|T|N)\b|(?<=\w)[+*].*|(?<=^FW)-.*|(?<=\w) .*"),
}
_POSSESSIVE = {
    "penn": re.compile(r"(N[NP]S?|CD)Z"),
    "treetagger": re.compile(r"(N[NP]S?|CD)Z"),
    "brown": re.compile(r"(N[NPR]S?|PN|CD|AP|DT|JJ|RB)[$G]"),
}
_MODALS = frozenset(("can", "could", "may", "might", "must", "shall", "should", "will", "would"))
_PARTICLES = _pairs("to=TO not=RB n't=RB n’t=RB 's=POS ’s=POS '=POS ’=POS")
_WH_WORDS = _pairs("who=WP whom=WP what=WP whose=WP$ which=WDT where=WRB when=WRB why=WRB how=WRB")
_POSSESSIVES = frozenset(("my", "your", "his", "its", "our", "their"))
_VERB_WORDS = _pairs("am=VBP are=VBP was=VBD been=VBN")


@lru_cache(1 << 14)
def to_penn(tag: str, tagset: str) -> str | None:
    """The Penn tag, or None if the tagset lacks `tag`."""
    tag = _bare(tag, tagset)
    possessive = tagset == "brown" and _POSSESSIVE[tagset].fullmatch(tag)
    return TO_PENN[tagset].get(possessive[1] if possessive else tag)


def is_possessive(tag: str, tagset: str) -> bool:
    """Whether the tag is for a word and its 's, which Penn has as two tokens."""
    return tagset in _POSSESSIVE and bool(_POSSESSIVE[tagset].fullmatch(_bare(tag, tagset)))


def _bare(tag: str, tagset: str) -> str:
    tag = tag.strip().upper()
    return _ADDITIONS[tagset].sub("", tag) if tagset in _ADDITIONS else tag


def recognise(tags: Sequence[str], given: str | None) -> str | None:
    """The tagset that covers these tags. A few strays are reported later."""
    counts = Counter(tags)
    if not any(tag[:1].isalpha() for tag in counts) and len(tags) > 3:
        return None
    best, fewest = None, int(max(0.1 * len(tags), len(tags) > 3)) + 1
    for tagset in [given] if given else TO_PENN:
        strays = 0
        for tag, count in counts.items():
            if (strays := strays + count * (not to_penn(tag, tagset))) >= fewest:
                break
        else:
            best, fewest = tagset, strays
        if not fewest:
            break
    is_treetagger = best == "penn" and not given and not counts.keys().isdisjoint(_TREETAGGER)
    return "treetagger" if is_treetagger else best


def unknown(tags: Sequence[str], given: str | None) -> str:
    """Why tags that no tagset covers are refused."""
    strange = [tag for tag, _ in Counter(tags).most_common() if not to_penn(tag, given or "penn")]
    german = " (this looks like the German STTS)" if {"ART", "APPR"} <= set(strange) else ""
    return (
        f"unknown tagset{german}: {', '.join(strange[:8])} are not {given or 'known'} tags. lexsem"
        f" reads English tagged with {', '.join(TO_PENN)}. Check --columns and --tagset, or tag"
        " the words anew with --retag."
    )


def to_upos(penn: str) -> str:
    """The usual UPOS tag. Penn tags cannot tell auxiliaries or subordinators apart."""
    return _TO_UPOS.get(penn[:3]) or _TO_UPOS.get(penn[:2], "X" if penn.isalpha() else "PUNCT")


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
