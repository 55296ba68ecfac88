"""Blind structures that the operator offers to every host."""

from typing import TYPE_CHECKING, Any

from django import forms
from django.contrib import admin

from engine import codec
from engine.errors import Malformed
from engine.tournament import Format
from engine.tournament.pasting import read_structure, write_structure
from engine.tournament.presets import PRESETS
from tables.models import SavedStructure
from tables.shared.admin.fields import ChipsField
from tables.shared.admin.model_admins import LoggedAdmin

if TYPE_CHECKING:
    ModelForm = forms.ModelForm[SavedStructure]
else:
    ModelForm = forms.ModelForm

EXAMPLE = PRESETS["turbo"]


class StructureForm(ModelForm):
    starting_stack = ChipsField("Starting stack", initial=EXAMPLE.starting_stack)
    rows = forms.CharField(
        label="Levels",
        strip=False,
        widget=forms.Textarea({"rows": 20, "cols": 60, "spellcheck": "false"}),
        help_text="Edit these, or paste rows from a spreadsheet, with their headings.",
    )

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.initial["rows"] = write_structure(self.instance.levels if self.instance.pk else EXAMPLE.levels)

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        try:
            levels = read_structure(self.cleaned_data["rows"]).levels
            Format(levels, self.cleaned_data["starting_stack"])
        except Malformed as refusal:
            is_stack = refusal.context.get("field") == "starting_stack"
            self.add_error("starting_stack" if is_stack else "rows", refusal.message)
        else:
            self.instance.stored_levels = [codec.encode(level) for level in levels]


class StructureAdmin(LoggedAdmin):
    form = StructureForm
    fields = ("name", "starting_stack", "big_blind_ante", "rows")
    list_display = ("name", "starting_stack", "level_count", "big_blind_ante")
    ordering = ("name",)

    @admin.display(description="Levels")
    def level_count(self, structure: SavedStructure) -> int:
        return len(structure.stored_levels)
