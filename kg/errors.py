"""The errors that reach users. Each message names the thing, the cause and the remedy."""


class KgError(Exception):
    """A failure that the user can act on. The command line prints it and exits with status 1."""


class UsageError(KgError):
    """A wrong combination or value of options. The command line exits with status 2."""


class NotFoundError(KgError):
    """A name that the graph does not hold."""


class UnreachableError(KgError):
    """Something that must be downloaded is not in the cache and cannot be fetched now."""
