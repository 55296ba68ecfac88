"""The order in which pytest's workers take the files. Each takes the next whole file when it has finished one."""

from collections import defaultdict

import pytest


def stage(items):
    """Long files go first, so that no worker is left running alone at the end.

    The shared site's files come together and late, because once started it uses a tenth of a core until the run ends.
    """
    fixtures = {name for item in items for name in getattr(item, "fixturenames", ())}
    if "site" in fixtures:
        return 2 if "stack" in fixtures else 3
    if any(item.get_closest_marker("slow") for item in items):
        return 0
    return 1 if "django_db_setup" in fixtures or any(item.get_closest_marker("django_db") for item in items) else 4


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    files = defaultdict(list)
    for item in items:
        files[item.path].append(item)
    items[:] = [item for file in sorted(files.values(), key=stage) for item in file]
