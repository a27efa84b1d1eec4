"""What finished matches add up to. Like the engine, it knows no framework."""
