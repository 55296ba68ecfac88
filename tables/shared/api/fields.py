"""Small parts of several queries and answers."""

from typing import Any, TypedDict

from rest_framework import serializers

from tables.models import Table, Tournament
from tables.models.identifiers import as_id, as_key


class Named(TypedDict):
    id: int
    name: str


class Choice(serializers.ChoiceField):
    """A choice that is accepted in any letter case."""

    def to_internal_value(self, data: Any) -> str:
        if (choice := str(data).strip().lower()) not in self.choices:
            raise serializers.ValidationError(f"Choose one of {', '.join(self.choices)}.")
        return choice


# This id stands for something that does not exist. It matches no hand, so the answer is the same as for something
# hidden.
NOTHING = 0
MAX_TEXT = 200


def text(description: str) -> serializers.CharField:
    return serializers.CharField(required=False, max_length=MAX_TEXT, help_text=description)


def id_of(model: type[Table | Tournament], name: str | None) -> int | None:
    if name is None:
        return None
    return as_id(name) or model.objects.filter(key=as_key(name)).values_list("pk", flat=True).first() or NOTHING
