"""The routes that monitors, browsers and crawlers ask for."""
