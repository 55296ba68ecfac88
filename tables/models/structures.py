from django.db import models

from engine import codec
from engine.tournament import Level


class SavedStructure(models.Model):
    """A blind structure that hosts are offered beside the presets. A tournament copies it, so later edits do not affect
    that tournament.
    """

    name = models.CharField(max_length=24, unique=True)
    starting_stack = models.PositiveBigIntegerField()
    big_blind_ante = models.BooleanField(default=True)
    stored_levels = models.JSONField(editable=False)

    class Meta:
        verbose_name = "structure"

    def __str__(self) -> str:
        return self.name

    @property
    def levels(self) -> tuple[Level, ...]:
        return tuple(codec.decode(Level, level) for level in self.stored_levels)
