"""The exceptions that users see."""


class LexsemError(Exception):
    """Bad input or settings. The message gives the file, the place and the remedy."""


class TooLittleData(LexsemError):
    """The corpus is too small for a step. `lexsem run` says so, and goes on without that step."""
