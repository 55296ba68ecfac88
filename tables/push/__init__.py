"""Web Push: subscriptions, and sending a notification to a player's browsers."""
