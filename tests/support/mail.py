"""A mail server on loopback, for a real site to send to."""

from contextlib import contextmanager
from email import message_from_bytes, policy
from queue import Queue

from aiosmtpd.controller import Controller

from tests.accounts.support import link_in
from tests.support.site import free_port
from tests.support.waiting import PATIENCE


class Mailbox(Queue):
    def __init__(self):
        super().__init__()
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802 (aiosmtpd's name)
        self.put(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def next_letter(self):
        return self.get(timeout=PATIENCE)

    def next_link(self):
        return link_in(self.next_letter().get_body("plain").get_content())


@contextmanager
def mail_server(**options):
    mailbox = Mailbox()
    server = Controller(mailbox, "127.0.0.1", mailbox.port, ready_timeout=PATIENCE, **options)
    server.start()
    try:
        yield mailbox
    finally:
        server.stop()
