"""What every feature's API routes are built from. `tables.api_urls` lists the routes."""
