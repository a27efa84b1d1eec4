"""The socket side of a web process: a consumer for each socket, one hub, and one writer."""
