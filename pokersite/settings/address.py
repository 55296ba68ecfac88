"""Where the site is reached."""

import os

from pokersite.hosting import addresses

# `serve` tells the processes it starts where the site listens.
ALLOWED_HOSTS = addresses.allowed_hosts(os.environ.get(addresses.HOST_VARIABLE, "127.0.0.1"))
LAN_URL = os.environ.get(addresses.LAN_VARIABLE) or None
