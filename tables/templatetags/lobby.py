"""Template tags for the lobby's small picture of each table."""

import math

from django import template

from tables.home_games.queries import Listing

register = template.Library()


@register.inclusion_tag("home_games/seat_map.html")
def seat_map(listing: Listing) -> dict[str, object]:
    holders = ["person"] * listing.people + ["bot"] * listing.bots + ["free"] * listing.seats
    angles = [2 * math.pi * seat / listing.seats for seat in range(listing.seats)]
    seats = [
        {"holder": holder, "x": f"{32 - 27 * math.sin(angle):.1f}", "y": f"{24 + 19 * math.cos(angle):.1f}"}
        for holder, angle in zip(holders, angles, strict=False)
    ]
    return {"seats": seats}
