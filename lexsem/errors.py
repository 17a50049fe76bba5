"""The one exception that users see."""


class LexsemError(Exception):
    """Bad input or settings. The message gives the file, the place and the remedy."""
