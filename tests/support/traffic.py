"""What a page fetches over the network. Whatever its cache answers is left out."""

import re

_FILE = re.compile(r"/static/|/words/|\.(js|svg|webmanifest|ico|png)(\?|$)")


class Traffic:
    def __init__(self, page):
        self._addresses, self._sizes = {}, {}
        page.devtools.send("Network.enable")
        page.devtools.on("Network.requestWillBeSent", self._note_request)
        page.devtools.on("Network.loadingFinished", self._note_answer)
        self._redirects = []

    @property
    def addresses(self):
        return [address for address, _ in self._fetched()]

    @property
    def files(self):
        return list(filter(_FILE.search, self.addresses))

    @property
    def bytes(self):
        """As sent: compressed, and with their headers."""
        return sum(size for _, size in self._fetched())

    def clear(self):
        self._sizes.clear()
        self._redirects.clear()

    def _fetched(self):
        answers = [(self._addresses.get(key, ""), size) for key, size in self._sizes.items()]
        return [(address, size) for address, size in self._redirects + answers if size]

    def _note_request(self, event):
        self._addresses[event["requestId"]] = event["request"]["url"]
        if redirect := event.get("redirectResponse"):
            self._redirects.append((redirect["url"], redirect["encodedDataLength"]))

    def _note_answer(self, event):
        self._sizes[event["requestId"]] = event["encodedDataLength"]
