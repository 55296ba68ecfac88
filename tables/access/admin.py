"""Django's permissions say which acts a member of staff may use. These functions say on which players."""

from tables.models import Player


def may_moderate(by: Player, subject: Player) -> bool:
    """Only a superuser acts on staff, because resetting a password would hand over the subject's powers."""
    outranks = by.is_superuser or not (subject.is_staff or subject.is_superuser)
    return outranks and not (subject.is_bot or subject.erased_at)


def may_set_powers(by: Player, subject: Player | None) -> bool:
    """Only a player with a password can be given staff permissions, and nobody may change their own."""
    return by.is_superuser and (subject is None or (subject.has_usable_password() and subject != by))
