"""A TCP proxy on localhost that adds latency and limits bandwidth, to simulate a distant server."""

import asyncio
import math
import threading
import time
from contextlib import suppress

from tests.browser.server import free_port


class SlowProxy:
    def __init__(self, server_port, round_trip_seconds, bytes_per_second=math.inf):
        """The bandwidth limit applies to downloads, and all connections share it."""
        self.server_port, self.port = server_port, free_port()
        self.address = f"http://127.0.0.1:{self.port}"
        self.one_way_seconds, self.bytes_per_second = round_trip_seconds / 2, bytes_per_second
        self.downloaded_bytes = 0
        self.busy_until = 0

    async def _forward(self, reader, writer, is_download=False):
        loop, delivery_time = asyncio.get_running_loop(), 0
        with suppress(ConnectionError):
            while chunk := await reader.read(2**13 if self.bytes_per_second < math.inf else 2**16):
                if is_download:
                    self.downloaded_bytes += len(chunk)
                    self.busy_until = max(self.busy_until, loop.time() - 0.01) + len(chunk) / self.bytes_per_second
                    await asyncio.sleep(self.busy_until - loop.time())
                # Two chunks with the same delivery time could change places.
                delivery_time = max(loop.time() + self.one_way_seconds, delivery_time + 1e-6)
                loop.call_at(delivery_time, lambda chunk=chunk: writer.is_closing() or writer.write(chunk))
        await asyncio.sleep(2 * self.one_way_seconds)
        writer.close()

    async def _connect(self, client_reader, client_writer):
        await asyncio.sleep(2 * self.one_way_seconds)  # the TCP handshake
        server_reader, server_writer = await asyncio.open_connection("127.0.0.1", self.server_port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                self._forward(client_reader, server_writer),
                self._forward(server_reader, client_writer, is_download=True),
            )

    async def _serve(self):
        await asyncio.start_server(self._connect, "127.0.0.1", self.port)
        await asyncio.to_thread(self.done.wait)

    def __enter__(self):
        self.done = threading.Event()
        threading.Thread(target=asyncio.run, args=(self._serve(),)).start()
        time.sleep(0.2)
        return self

    def __exit__(self, *_):
        self.done.set()
