"""The method of Romeo, Mendes and Bel (2014), with its analyses and its calibration."""
