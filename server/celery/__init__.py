"""Celery's worker and beat, made to start in a thread and to outlast an outage."""
