"""Starts `pliant serve`, and talks to it as any client would."""

import contextlib
import http.client
import io
import json
import os
import signal
import socket
import subprocess
import time
import zipfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import jsonschema
from program import ROOT, TIMEOUT_SECONDS, Program

BOUNDARY = "pliant-test-boundary"
FORM_TYPE = f"multipart/form-data; boundary={BOUNDARY}"

LISTENING = "0A"  # a socket's state

PIP = ROOT / "samples" / "pip"

# A job that outlasts any test.
ENDLESS = {"format": "webm", "clip": "walk", "duration": 110, "fps": 30, "scale": 3}


def form_body(**fields: Any) -> bytes:
    """A file is a Path or (name, bytes), and a list repeats its field."""
    body = b""
    for key, given in fields.items():
        for value in given if isinstance(given, list) else [given]:
            head = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="{key.replace("_", "-")}"'
            if isinstance(value, Path):
                value = (value.name, value.read_bytes())
            if isinstance(value, tuple):
                head += f'; filename="{value[0]}"'
            content = value[1] if isinstance(value, tuple) else str(value).encode()
            body += f"{head}\r\n\r\n".encode() + content + b"\r\n"
    return body + f"--{BOUNDARY}--\r\n".encode()


def zipped(files: Mapping[Any, bytes | str], name: str = "upload.zip") -> tuple[str, bytes]:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for entry, content in files.items():
            archive.writestr(entry, content)
    return name, buffer.getvalue()


def files_in(folder: Path, prefix: str = "") -> dict[str, bytes]:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {prefix + str(path.relative_to(folder)): path.read_bytes() for path in paths}


def wait_until(condition: Callable[[], Any], pause: float = 0.02) -> Any:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(pause)
    return result


def descendants(ancestor: int) -> dict[int, str]:
    """Their names by their ids."""
    table = {}
    for process in filter(str.isdigit, (path.name for path in Path("/proc").iterdir())):
        with contextlib.suppress(OSError):  # it has just ended
            start, _, rest = Path(f"/proc/{process}/stat").read_text().rpartition(") ")
            table[int(process)] = (start.partition("(")[2], int(rest.split()[1]))

    def below(parent: int) -> dict[int, str]:
        children = {child: name for child, (name, its) in table.items() if its == parent}
        return children | {k: v for child in children for k, v in below(child).items()}

    return below(ancestor)


def is_running(process: int) -> bool:
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@dataclass(frozen=True)
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self) -> Any:
        return json.loads(self.body)

    def file(self) -> bytes:
        assert self.status == 200, self.body
        return self.body

    def refusal(self, status: int) -> str:
        assert self.status == status, self.body[:300]
        return "{cause}; {remedy}".format(**self.json())


class Service:
    """Every answer is checked against the service's own OpenAPI text."""

    def __init__(
        self, pliant: Program, folder: Path, *arguments: object, env: Mapping[str, str] = {}
    ) -> None:
        self.temporary = folder / "temporary"
        self.temporary.mkdir(parents=True)
        self.process = subprocess.Popen(
            [pliant.path, "serve", "--port", "0", *map(str, arguments)],
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"TMPDIR": str(self.temporary)} | dict(env),
        )
        self.address = self.process.stdout.readline().strip()
        self.host, self.port = urlsplit(self.address).hostname, urlsplit(self.address).port
        assert self.port, "it ended early"
        self.description = self.send("GET", "/openapi.json").json()

    def __enter__(self) -> "Service":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        with self.process:
            self.process.send_signal(signal.SIGINT)
            assert self.process.wait(TIMEOUT_SECONDS) == 0
        assert not list(self.temporary.iterdir())

    def send(self, method: str, path: str, body: Any = None, **headers: str) -> Answer:
        connection = http.client.HTTPConnection(self.host, self.port, timeout=TIMEOUT_SECONDS)
        connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        response = connection.getresponse()
        answer = Answer(response.status, response.headers, response.read())
        connection.close()
        return answer

    def request(self, method: str, path: str, body: Any = None, **headers: str) -> Answer:
        answer = self.send(method, path, body, **headers)
        self.check(method, path, answer)
        return answer

    def check(self, method: str, path: str, answer: Answer) -> None:
        steps = urlsplit(path).path.split("/")
        route = "/".join("{id}" if i == 3 else step for i, step in enumerate(steps))
        stated = self.description["paths"][route][method.lower()]["responses"][str(answer.status)]
        components = self.description["components"]
        if "$ref" in stated:
            stated = components["responses"][stated["$ref"].rpartition("/")[2]]
        for name, header in stated.get("headers", {}).items():
            assert name in answer.headers or not header.get("required")
        if answer.body:
            content = stated["content"][answer.headers.get_content_type()]
            if "schema" in content:
                schema = content["schema"] | {"components": components}
                jsonschema.Draft202012Validator(schema).validate(answer.json())
                assert str(self.temporary) not in answer.body.decode()

    def post(self, path: str, headers: Mapping[str, str] = {}, /, **fields: Any) -> Answer:
        return self.request("POST", path, form_body(**fields), Content_Type=FORM_TYPE, **headers)

    def render(self, source: Any, **fields: Any) -> Answer:
        return self.post("/v1/render", source=source, **fields)

    def start(self, source: Any, **fields: Any) -> str:
        """Returns the job's path."""
        answer = self.post("/v1/jobs", source=source, **fields)
        assert answer.status == 202, answer.body
        return "/v1/" + answer.headers["Location"]

    def finish(self, job: str, pause: float = 0.05) -> Any:
        def ended() -> Any:
            state = self.request("GET", job).json()
            return state["state"] in ("done", "failed") and state

        return wait_until(ended, pause)

    def health(self) -> Any:
        return self.request("GET", "/health").json()

    def open_post(self, length: int, body: bytes = b"", extra: str = "") -> socket.socket:
        """Sends the head of a render, and as much of its body as is given."""
        connection = socket.create_connection((self.host, self.port), TIMEOUT_SECONDS)
        head = f"POST /v1/render HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: {FORM_TYPE}\r\n"
        connection.sendall(f"{head}Content-Length: {length}\r\n{extra}\r\n".encode() + body)
        return connection

    def processes_once_encoding(self) -> list[int]:
        def encoding() -> Any:
            found = descendants(self.process.pid)
            return "ffmpeg" in found.values() and list(found)

        return wait_until(encoding)

    def wait_until_clean(self, processes: Sequence[int] = ()) -> None:
        wait_until(lambda: not any(map(is_running, processes)))
        wait_until(lambda: not descendants(self.process.pid) and not any(self.temporary.iterdir()))

    def listening_at(self) -> list[str]:
        """The addresses, as the kernel has them."""
        files = {path.readlink().name for path in Path(f"/proc/{self.process.pid}/fd").iterdir()}
        rows = (line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:])
        places = (row[1] for row in rows if row[3] == LISTENING and f"socket:[{row[9]}]" in files)
        return [socket.inet_ntoa(bytes.fromhex(place[:8])[::-1]) for place in places]

    def peak_memory(self) -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024
