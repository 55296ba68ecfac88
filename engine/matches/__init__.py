"""Duplicate matches between players. docs/writing-bots.md describes them.

Libraries are imported where they are used, so that `from engine import *` works without them, as in a browser.
"""
