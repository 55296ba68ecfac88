"""Clients play while parts of the site are broken. What they saw is then compared with the database."""
