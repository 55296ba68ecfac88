"""The strong bot, for no-limit hold'em. docs/bots.md explains how its parts fit together."""
