"""`serve --share`: a tunnel that gives the site an HTTPS address on the internet."""
