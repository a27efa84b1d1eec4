from core.background import task_for_when
from notices import letters, pushes, waiting
from notices.couriers import Couriers

# One starts each second, and may wait for ten.
_BY_PUSH = Couriers(pushes.send_some, most=12)
_BY_MAIL = Couriers(letters.send_some, most=4)


@task_for_when(waiting.any_needs_work)
def send_notices() -> None:
    """One batch a second, so that a morning's notices do not crowd out live tables."""
    waiting.rewind()
    if waiting.due(by_mail=False).exists():
        _BY_PUSH.start_one()
    if waiting.due(by_mail=True).exists():
        _BY_MAIL.start_one()
