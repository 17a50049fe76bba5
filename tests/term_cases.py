"""Random sentences whose terms nest, overlap and vary in spelling, and an oracle for them."""

import random

SINGULAR = {"cells": "cell", "cancers": "cancer", "risks": "risk", "t-cells": "t-cell"}
_TOKENS = """breast/NN/breast Breast/NN/breast cancer/NN/cancer cancers/NNS/cancer cell/NN/cell
    cells/NNS/cell risk/NN/risk risks/NNS/risk risks/VBZ/risk T/NN/t T-cells/NNS/t-cell -/HYPH/-
    's/POS/'s the/DT/the of/IN/of red/JJ/red NaCl/NNP/NaCl NaCl/NN/nacl Apple/NNP/Apple
    apple/NN/apple ,/,/,"""
TOKENS = [tuple(token.split("/")) for token in _TOKENS.split()]


def random_sentences(seed, count):
    draw = random.Random(seed)
    weights = [4 if word.lower() in ("breast", "cancer", "cell") else 1 for word, *_ in TOKENS]
    return [draw.choices(TOKENS, weights, k=draw.randint(1, 12)) for _ in range(count)]


def key_of(tokens):
    """The key of a stretch of several tokens, or None if it cannot be a term."""
    tags = [tag for _, tag, _ in tokens]
    marks = "".join("-" if tag in ("HYPH", "POS") else "w" for tag in tags)
    if "-" in (marks[0], marks[-1]) or "---" in marks or tags[-1] == "VBZ":
        return None
    if tags[0] == "VBZ" and marks[1] != "-":
        return None
    words = [word.lower() for word, tag, _ in tokens if tag not in ("HYPH", "POS")]
    heads = [following == "of" for following in [*words[1:], "of"]]
    plain = [
        SINGULAR.get(word, word) if head else word for word, head in zip(words, heads, strict=True)
    ]
    return " ".join(plain).replace("-", " ")


def name_of(token):
    return "Apple" if token[0] == "Apple" else token[2].lower().replace("-", " ")


def spans_of(sentence, terms):
    """(first token, last token, noun) for every noun and term."""
    for head, token in enumerate(sentence):
        if token[1].startswith("NN") and name_of(token) in terms:
            yield head, head, name_of(token)
        elif token[1] in ("NN", "NNS"):
            yield head, head, token[2]
        for start in range(head):
            if (key := key_of(sentence[start : head + 1])) in terms:
                yield start, head, key
