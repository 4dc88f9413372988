"""Failures that a person can mend. Their messages name the cause and are shown as they are."""


class ThreadmirrorError(Exception):
    """Anything that should reach the user as one clear line instead of a traceback."""


class InputError(ThreadmirrorError):
    """A story, file or option can't be used."""


class SetupError(ThreadmirrorError):
    """The machine or its settings can't do what was asked."""
