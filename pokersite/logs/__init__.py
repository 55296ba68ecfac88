"""The site's log. An entry holds only values that are known to be safe, so a new kind of secret is left out by default.

The site's own code logs in the usual way, and its arguments are trusted. Pass ids and counts, never a link or a card.

    log.info("Logged in.", extra={"event": "login", "player": player.pk, "request": request})
"""
