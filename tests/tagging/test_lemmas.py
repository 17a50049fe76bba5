import pyarrow as pa
import pytest

from lexsem.tagging.lemmas import lemmatize


@pytest.mark.parametrize(
    "cases",
    [
        "cups/NNS/cup Geese/NNS/goose boxes/NNS/box cities/NNS/city women/NNS/woman",
        "bases/NNS/base lives/NNS/life movies/NNS/movie comics/NNS/comic analyses/NNS/analysis",
        "species/NNS/species people/NNS/people physics/NNS/physics glass/NN/glass 1990s/NNS/1990s",
        "vlogs/NNS/vlog zorb/NN/zorb zorbies/NNS/zorby zorbmen/NNS/zorbman ex-wives/NNS/ex-wife",
        "was/VBD/be ’s/VBZ/be 've/VBP/have has/VBZ/have ca/MD/can n't/RB/not An/DT/a 's/POS/'s",
        "saw/VBD/see saw/NN/saw found/VBN/find founded/VBN/found hoping/VBG/hope put/VBD/put",
        "vlogging/VBG/vlog zorbified/VBD/zorbify zorbizing/VBG/zorbize zorbed/VBD/zorb",
        "bigger/JJR/big happiest/JJS/happy better/JJR/good better/RBR/well Red/JJ/red",
        "Paris/NNP/Paris Americans/NNPS/American French/JJ/French DNA/NN/DNA i/PRP/I",
        "mitochondria/NN/mitochondrion nuclei/NN/nucleus Ganglia/NN/ganglion sequelae/NN/sequela",
        "adenocarcinomas/NN/adenocarcinoma schwannomas/NN/schwannoma enterococci/NN/enterococcus",
        "keratoses/NNS/keratosis overdoses/NNS/overdose hantaviruses/NNS/hantavirus",
        "data/NN/data pleura/NN/pleura bias/NN/bias pylori/NN/pylori prediabetes/NNS/prediabetes",
        "SIRS/NNS/SIRS AIDS/NNS/AIDS QRS/NNS/QRS RESULTS/NNS/result DOGS/NNS/dog LROs/NNS/lro",
        "elegans/NNS/elegans albicans/NNS/albicans proteoglycans/NNS/proteoglycan",
        "s/NNS/s -/NNS/- ed/VBD/ed İs/NNPS/İ null/NN/null Cat//cat //",
    ],
)
def test_lemmas(cases):
    words, tags, lemmas = zip(*(case.split("/") for case in cases.split()), strict=True)
    assert lemmatize(pa.array(words), pa.array(tags)).to_pylist() == list(lemmas)


def test_slices_and_empty_arrays():
    words, tags = pa.array(["mice", "ran", "Dogs"]), pa.array(["NNS", "VBD", "NNS"])
    assert lemmatize(words[1:], tags[1:]).equals(pa.array(["run", "dog"], pa.large_string()))
    assert lemmatize(words[:0], tags[:0]).equals(pa.array([], pa.large_string()))
