"""Running the site: the `oldmaid` command, and our adapters for the servers that it uses."""
