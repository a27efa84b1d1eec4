"""A web process's sockets: a consumer for each, an audience for each topic, and one hub."""
