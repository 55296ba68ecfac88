"""Who may answer a guest's request to have their place back."""

from collections.abc import Collection

from tables.models import (
    Claim,
    Player,
)


def may_answer_claim(hosts: Collection[int], viewer: Player | None, claim: Claim, *, confirms: bool) -> bool:
    """Only a host confirms, and never their own request. Whoever asked, or whose place it is, may also call it off."""
    if viewer is None:
        return False
    if confirms:
        return viewer.pk in hosts and viewer.pk != claim.claimant_id
    return viewer.pk in (*hosts, claim.holder_id, claim.claimant_id)
