import numpy as np

from lexsem.nouns.calibration import class_size


def test_a_class_that_is_much_of_a_small_corpus_is_more_than_its_seeds():
    scores = np.r_[np.linspace(0.9, 1.1, 9), np.linspace(-0.1, 0.1, 11)]
    assert class_size(scores, scores[:6], np.arange(6)) == 9
