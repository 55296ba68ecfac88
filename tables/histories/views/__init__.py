"""My hands, the replayer, links to hands, and profiles."""
