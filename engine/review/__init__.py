"""Judging a player's decisions in a finished hand, by what they knew at each. docs/reviews.md has the method."""

from engine.review.hands import HandReview, can_review, review
from engine.review.leaks import Finding, find_leaks

__all__ = ["Finding", "HandReview", "can_review", "find_leaks", "review"]
