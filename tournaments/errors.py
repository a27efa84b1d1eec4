"""Why a request has changed nothing. `str()` of one is a sentence for whoever sent it."""


class Refused(Exception):  # noqa: N818 (reads as it is caught)
    status = 409


class BadValue(Refused):
    status = 400


class NameTaken(BadValue):
    pass


class NotOrganiser(Refused):
    status = 403
