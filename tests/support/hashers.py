from accounts.hashers import QueueingHasher


class QuickHasher(QueueingHasher):
    """A site on the real settings can still check its hashes."""

    iterations = 1
