"""The socket that keeps a tournament's pages up to date."""
