"""Estimators, folds, metrics and calibration, in scikit-learn's conventions.

Nothing here knows of nouns or relations. `classifier.Classifier` states what estimators share.
"""
