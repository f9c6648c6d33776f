"""Talks to the studio's server as its pages do."""

import json
from typing import Any

from local_server import Answer, LocalServer


class EventReader:
    def __init__(self, server: LocalServer) -> None:
        self.connection = server.connect()
        self.connection.request("GET", "/live/events")
        self.response = self.connection.getresponse()

    def next(self) -> tuple[str, Any]:
        """The next event's name and data."""
        fields = {}
        while line := self.response.readline().decode():
            name, _, value = line.rstrip("\n").partition(": ")
            fields[name] = value
            if line == "\n" and "event" in fields:
                return fields["event"], json.loads(fields["data"])
        raise EOFError

    def next_of(self, wanted: str) -> Any:
        return next(data for name, data in iter(self.next, None) if name == wanted)

    def close(self) -> None:
        self.response.close()
        self.connection.close()


class StudioServer(LocalServer):
    def post(self, call: str, message: object, studio: str = "one") -> Answer:
        body = message if isinstance(message, bytes) else json.dumps(message).encode()
        return self.request(f"/live/{call}?studio={studio}", body)

    def events(self) -> EventReader:
        return EventReader(self)

    def assert_it_relays(self) -> None:
        reader = self.events()
        assert self.post("pose", {"head_yaw": 12.5}).status == 204
        assert reader.next_of("pose") == {"head_yaw": 12.5}
        reader.close()
