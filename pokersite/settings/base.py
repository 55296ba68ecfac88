"""What the other settings are made from."""

from pathlib import Path

from pokersite import environment
from pokersite.hosting.folder import DataFolder

BASE_DIR = Path(__file__).resolve().parents[2]
DATA_FOLDER = DataFolder.from_environment()
SECRET_KEY = environment.secret_key(DATA_FOLDER)
DEBUG = environment.flag("POKERSITE_DEBUG")
