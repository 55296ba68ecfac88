"""The site's log. An entry is built from what is known to be safe, so a new kind of secret is left out unasked.

The site's own code logs in the usual way, and answers for its own arguments: ids and counts, never a link or a card.

    log.info("Logged in.", extra={"event": "login", "player": player.pk, "request": request})
"""
