"""Scripts for developers. The site does not import them."""
