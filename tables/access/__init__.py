"""Every answer to "may this player see or do that?", for pages, the API, sockets, exports and the admin.

Being staff gives no right to any game's link, ledger or cards. An `access_` function returns what was asked for, or
raises `Http404`, so that what is hidden looks like what does not exist. Which cards a viewer sees within a hand, and
which commands a table takes from whom, are rules of the game and so are the engine's.
"""
