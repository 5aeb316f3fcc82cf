"""The errors that are written for the user."""


class SeparatrixError(ValueError):
    """A refusal whose message names the cause and, where there is one, the remedy."""


class DataError(SeparatrixError):
    """The points or labels cannot be used."""


class SettingError(SeparatrixError):
    """A classifier, parameter or value is unknown or out of range."""


class FileError(SeparatrixError):
    """A file cannot be read or written."""


class LimitError(SeparatrixError):
    """The job is past a stated limit."""
