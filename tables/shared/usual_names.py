"""What a game is called if its host types no name. It stands in for their own words, so it is in their language."""

from typing import Any

from django.conf import settings
from django.db.models import QuerySet, Value
from django.db.models.functions import Left, Replace
from django.utils import translation
from django.utils.translation import gettext as _

from tables.models.tables import MAX_TABLE_NAME_LENGTH


def usual_table_name(host_name: str) -> str:
    return (_("%(name)s's game") % {"name": host_name})[:MAX_TABLE_NAME_LENGTH]


def usual_tournament_name(host_name: str) -> str:
    return (_("%(name)s's tournament") % {"name": host_name})[:MAX_TABLE_NAME_LENGTH]


def replace_host_name(rows: QuerySet[Any], old: str, new: str) -> None:
    """Renames the rows that have a usual name in any language, or a name that starts as the English ones do."""
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            for usual in (usual_table_name, usual_tournament_name):
                rows.filter(name=usual(old)).update(name=usual(new))
    renamed = Replace("name", Value(f"{old}'s "), Value(f"{new}'s "))
    rows.filter(name__startswith=f"{old}'s ").update(name=Left(renamed, rows.model._meta.get_field("name").max_length))
