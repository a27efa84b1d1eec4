from contextlib import contextmanager


@contextmanager
def registered(registry, item):
    registry.add(item)
    try:
        yield
    finally:
        registry.remove(item)
