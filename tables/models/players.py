"""People and bots. A guest is a player who has neither a password nor a passkey yet."""

from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.contrib.postgres.fields import ArrayField
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.crypto import get_random_string, salted_hmac

from engine.table import Person
from tables.models.avatars import Avatar, avatar_of
from tables.models.names import MAX_NAME_LENGTH, NAME_TAKEN, likeness, name_key, tidy_name, validate_name

GUESTS = models.Q(is_bot=False, has_passkey=False, password__startswith="!")  # The filter for `Player.is_guest`.


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=name_key(username or ""))

    def namesakes(self, name: str) -> models.QuerySet["Player"]:
        return self.filter(models.Q(name_key=name_key(name)) | models.Q(likeness=likeness(name)))

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(username=tidy_name(username), **fields)
        player.set_password(password)
        player.save()
        return player

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        if self.namesakes(username).exists():  # `createsuperuser` checks only for an identical name.
            raise ValidationError(NAME_TAKEN)
        return self.create_user(username, password, is_staff=True, is_superuser=True, **fields)


class Player(AbstractBaseUser, PermissionsMixin):
    username = models.CharField("name", max_length=MAX_NAME_LENGTH, unique=True, validators=[validate_name])
    name_key = models.TextField(unique=True, editable=False)
    likeness = models.TextField(  # noqa: DJ001 - only null may be repeated.
        unique=True, null=True, editable=False, help_text="Null for an old look-alike."
    )
    avatar_face = models.CharField(max_length=16, default="", db_default="", editable=False)
    avatar_colour = models.CharField(max_length=16, default="", db_default="", editable=False)
    is_bot = models.BooleanField("bot", default=False, editable=False)
    is_staff = models.BooleanField("staff", default=False, help_text="May use the admin.")
    is_active = models.BooleanField("active", default=True)
    banned_at = models.DateTimeField(null=True, editable=False, help_text="A ban also makes them inactive.")
    muted_until = models.DateTimeField(null=True, editable=False)
    joined_at = models.DateTimeField(default=timezone.now, editable=False)
    erased_at = models.DateTimeField(null=True, editable=False, help_text="The row stays for the hands and the ledger.")
    code_secret = models.CharField(max_length=32, default="", editable=False, help_text="Of two-step login.")
    code_step = models.BigIntegerField(default=0, editable=False, help_text="Of the last code used.")
    recovery_codes = ArrayField(
        models.CharField(max_length=64), default=list, editable=False, help_text="Their hashes."
    )
    has_passkey = models.BooleanField(default=False, db_default=False, editable=False)
    # While the password is the one that `session_secret_for` was made from, sessions depend on this secret instead.
    session_secret = models.CharField(max_length=64, default="", db_default="", editable=False)
    session_secret_for = models.CharField(max_length=64, default="", db_default="", editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.name_key != name_key(self.username):
            self.name_key, self.likeness = name_key(self.username), likeness(self.username)
        super().save(*args, **kwargs)

    def get_session_auth_hash(self) -> str:
        """Includes the two-step secret in the hash, so that turning two-step login on ends every earlier session."""
        of_password = self._session_secret()
        if not self.code_secret:
            return of_password
        return salted_hmac("two-step", of_password + self.code_secret, algorithm="sha256").hexdigest()

    def set_first_password(self, password: str) -> None:
        """Unlike `set_password`, this leaves the player logged in on all their devices."""
        self.session_secret = self._session_secret()
        self.set_password(password)
        self.session_secret_for = super().get_session_auth_hash()

    def end_sessions(self) -> None:
        """Logs every device out, without a change of password."""
        self.session_secret, self.session_secret_for = get_random_string(64), super().get_session_auth_hash()
        self.save(update_fields=["session_secret", "session_secret_for"])

    def _session_secret(self) -> str:
        of_password = super().get_session_auth_hash()
        return self.session_secret if self.session_secret_for == of_password else of_password

    @property
    def person(self) -> Person:
        """Returns the player as the engine identifies them."""
        return Person(str(self.pk), self.username)

    @property
    def avatar(self) -> Avatar:
        return avatar_of(self.pk, self.avatar_face, self.avatar_colour)

    @property
    def is_guest(self) -> bool:
        return not (self.is_bot or self.has_passkey or self.has_usable_password())
