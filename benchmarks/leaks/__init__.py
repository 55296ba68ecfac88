"""Whether the review names the leaks that are planted in bots, and no others."""
