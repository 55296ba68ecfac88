class HostingError(Exception):
    """Something that the host must put right. The message says what, and is shown without a traceback."""
