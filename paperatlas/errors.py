"""The errors that paperatlas raises on purpose."""


class AtlasError(Exception):
    """Something that the user can put right. The message names the place and the cause."""


class AtlasWarning(UserWarning):
    """Something that the user should know, though the work went on."""
