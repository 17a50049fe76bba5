"""A pretrained transformer as a source of vectors: the optional extra `encoder`.

encoder = load_encoder("sentence-transformers/all-MiniLM-L6-v2")
alone = encoder.encode(["stem cell", "culture"])
in_use, found = encoder.in_lines([[Mention("Cells were kept in culture.", 19, 26)]])
"""

from lexsem.vectors.encoder.encoder import Encoder, Mention, load_encoder

__all__ = ["Encoder", "Mention", "load_encoder"]
