"""Why a request cannot be carried out for its caller. RefusalMiddleware shows each as a page."""


class Banned(Exception):  # noqa: N818 (reads as it is caught)
    """The caller is banned."""


class Gone(Exception):  # noqa: N818
    """Since the request began, another has merged or deleted its player, or ended its session."""
