"""What finished matches add up to, and how they are shown. It knows no framework."""
