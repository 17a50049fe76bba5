"""The short words that the tokenizer and the sentence splitter treat specially."""

import numpy as np

from lexsem.kernels import inlined, load_word

# A word's properties. The three lowest bits say where it is cut in two, if it is.
CUT = 7
TITLE, ABBREVIATION, NUMBERING, PREFIX, UNIT, CLITIC, STARTER, SCHEME, DOMAIN = (
    8 << bit for bit in range(9)
)

_CUT_WORDS = """can|not gon|na wan|na got|ta out|ta do|nt does|nt did|nt is|nt are|nt was|nt
    were|nt has|nt have|nt had|nt ca|nt wo|nt ai|nt could|nt would|nt should|nt i|m i|ve you|re
    you|ve they|re that|s there|s what|s"""
_LISTS = {
    # These keep their full stop, and end no sentence.
    TITLE: """mr mrs ms messrs mme mlle dr drs prof rev fr hon gen col lt maj capt cpt sgt cmdr adm
        brig cpl pvt gov sen sens rep reps pres supt mt vs v cf viz eg ie approx esp incl attn""",
    # These keep their full stop, which may end a sentence too.
    ABBREVIATION: """etc al inc corp co ltd bros jr sr esq st ste ft ave blvd rd dept univ assn jan
        feb apr aug sep sept oct nov dec tue tues thu thur thurs fri calif fla ariz colo conn mich
        minn okla tenn wis va ga md ky vt neb nev kan ala ph ed eds sp spp ssp subsp var ibid lb lbs
        oz sq govt misc""",
    # These keep it before a number.
    NUMBERING: """no nos vol vols p pp fig figs ch chap sec art op ca c b d r fl ref refs eq eqs ext
        tel para est pt mar jun jul mon wed sat sun""",
    # These stay joined to what follows their hyphen.
    PREFIX: """e x non mid pre anti re post co pro multi ex sub semi cross neo counter intra inter
        micro macro mini un de bi tri ultra vice over pan quasi pseudo proto socio psycho mis hyper
        meta trans extra""",
    # These are cut from the number before them.
    UNIT: """am pm k m mm cm km kg g mg ml lb lbs oz ft mph min mins hr hrs yr yrs gb mb kb ghz mhz
        bn million hour hours day days week weeks month months year years minutes""",
    CLITIC: "s m d re ve ll",
    # With a capital, these show that the abbreviation before them ended a sentence.
    STARTER: """the a an this that these those there it its he his she her they their we our i my
        you your in on at by for from with as after before during since when while if although
        though because but and however also thus then some many most all each other such what how
        why who one no not so to""",
    SCHEME: "http https ftp file mailto",
    DOMAIN: "com org net edu gov doc docx xls pdf htm html txt jpg",
}

_BITS = 12
_MIX = np.uint64(0x9E3779B97F4A7C15)
_SMALL_LETTERS = np.uint64(0x2020202020202020)


def _table() -> np.ndarray:
    entries = [(word.replace("|", ""), word.index("|")) for word in _CUT_WORDS.split()]
    entries += [(word, bit) for bit, words in _LISTS.items() for word in words.split()]
    table = np.zeros((1 << _BITS, 2), np.uint64)
    for word, bits in entries:
        key = int.from_bytes(word.encode().rjust(8, b"\0"), "little") | int(_SMALL_LETTERS)
        slot = key * int(_MIX) % 2**64 >> 64 - _BITS
        while table[slot, 0] not in (0, key):
            slot = (slot + 1) % len(table)
        table[slot] = key, int(table[slot, 1]) | bits
    return table


_TABLE = _table()


@inlined
def properties(text: np.ndarray, start: int, end: int) -> int:
    """The bits of the word `text[start:end]` of a skeleton, in any letter case."""
    if not 0 < end - start <= 8:
        return 0
    key = load_word(text, start) << np.uint64(64 - 8 * (end - start)) | _SMALL_LETTERS
    slot = np.int64(key * _MIX >> np.uint64(64 - _BITS))
    while _TABLE[slot, 0] and _TABLE[slot, 0] != key:
        slot = (slot + 1) % len(_TABLE)
    return np.int64(_TABLE[slot, 1])  # type: ignore[return-value]
