"""Django's settings. docs/hosting.md lists the environment variables behind them."""

from pokersite.settings.address import *  # noqa: F403
from pokersite.settings.base import *  # noqa: F403
from pokersite.settings.languages import *  # noqa: F403
from pokersite.settings.logs import *  # noqa: F403
from pokersite.settings.security import *  # noqa: F403
from pokersite.settings.services import *  # noqa: F403
from pokersite.settings.site import *  # noqa: F403
