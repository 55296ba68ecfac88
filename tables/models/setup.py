from django.db import models


class SetupToken(models.Model):
    """The secret in the first admin's link, until it is used. There is one row at most, which all machines share."""

    id = models.SmallIntegerField(primary_key=True, default=1)
    secret = models.CharField(max_length=64)

    def __str__(self) -> str:
        return "The first admin's link"
