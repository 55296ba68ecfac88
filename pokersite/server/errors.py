class SetupError(Exception):
    """A problem that the site's operator must fix. Its message is shown without a traceback."""
