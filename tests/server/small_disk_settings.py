"""The site's settings, on a disk that reports no free space while the data folder holds a file called `filler`."""

import shutil
from pathlib import Path

from pokersite.settings import *  # noqa: F403

_measure = shutil.disk_usage
shutil.disk_usage = lambda path: _measure(path)._replace(free=0) if Path(path, "filler").exists() else _measure(path)
