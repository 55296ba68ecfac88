"""Finding, starting and supervising the programs that make up a site on one machine."""
