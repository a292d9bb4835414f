"""Steady traffic, to run while something else is made to go wrong."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.server import wait_until


class Load:
    """Calls `ask` from several threads throughout a `with` block, and keeps what it returns."""

    def __init__(self, ask, clients=4):
        self.results = []
        self._is_running = True
        self._threads = ThreadPoolExecutor(clients)
        self._clients = [self._threads.submit(self._repeat, ask) for _ in range(clients)]

    def wait_for(self, more):
        """Return once so many more calls have ended, or one has raised."""
        wanted = len(self.results) + more
        wait_until(lambda: len(self.results) >= wanted or any(c.done() for c in self._clients))

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._is_running = False
        self._threads.shutdown()
        for client in self._clients:
            client.result()

    def _repeat(self, ask):
        while self._is_running:
            self.results.append(ask())
