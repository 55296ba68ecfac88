"""People and bots. A guest is a player who has no password yet."""

import unicodedata
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from engine.table import Person

MAX_NAME_LENGTH = 20


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def name_key(name: str) -> str:
    """Names with the same key count as one name."""
    return tidy_name(name).casefold()


def validate_name(name: str) -> None:
    if not name.isprintable():
        raise ValidationError("A name cannot contain invisible or control characters.")
    if not any(character.isalnum() for character in name):
        raise ValidationError("A name needs at least one letter or digit.")


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=name_key(username or ""))

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(username=tidy_name(username), **fields)
        player.set_password(password)
        player.save()
        return player

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        return self.create_user(username, password, is_staff=True, is_superuser=True, **fields)


class Player(AbstractBaseUser, PermissionsMixin):
    username = models.CharField("name", max_length=MAX_NAME_LENGTH, unique=True, validators=[validate_name])
    name_key = models.TextField(unique=True, editable=False)
    is_bot = models.BooleanField("bot", default=False, editable=False)
    is_staff = models.BooleanField("staff", default=False, help_text="May use the admin.")
    is_active = models.BooleanField("active", default=True)
    banned_at = models.DateTimeField(null=True, editable=False, help_text="A ban also makes them inactive.")
    muted_until = models.DateTimeField(null=True, editable=False)
    joined_at = models.DateTimeField(default=timezone.now, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = name_key(self.username)
        super().save(*args, **kwargs)

    @property
    def person(self) -> Person:
        """Who this is to the engine."""
        return Person(str(self.pk), self.username)

    @property
    def is_guest(self) -> bool:
        return not self.is_bot and not self.has_usable_password()
