"""The folders, the secret key and the debug switch, on which the other settings depend."""

from pathlib import Path

from pokersite import environment
from pokersite.server.folder import DataFolder

BASE_DIR = Path(__file__).resolve().parents[2]
# A wheel carries the templates and static files inside this package.
ASSETS = BASE_DIR / "pokersite/assets" if (BASE_DIR / "pokersite/assets").is_dir() else BASE_DIR
DATA_FOLDER = DataFolder.from_environment()
SECRET_KEY = environment.secret_key(DATA_FOLDER)
DEBUG = environment.flag("POKERSITE_DEBUG")
