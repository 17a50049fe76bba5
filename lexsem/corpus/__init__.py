"""Files -> token batches: formats, splits and tagsets."""
