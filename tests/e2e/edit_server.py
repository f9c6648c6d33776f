"""Talks to `pliant edit` as its page does."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlencode

from local_server import Answer, LocalServer
from program import Program


def page_path(path: Path | str) -> str:
    return str(path).removeprefix("/")


class EditServer(LocalServer):
    def __init__(self, pliant: Program, *arguments: object, env: Mapping[str, str]) -> None:
        super().__init__([pliant.path, "edit", "--no-open", *arguments], os.environ | dict(env))
        self.token = self.get("launch").json()["token"]

    def get(self, call: str, path: Path | str = "", **query: str) -> Answer:
        return self.request(self.target(call, path, query))

    def post(self, call: str, path: Path | str = "", body: bytes = b"", **query: str) -> Answer:
        return self.request(
            self.target(call, path, query), body, Authorization=f"Bearer {self.token}"
        )

    @staticmethod
    def target(call: str, path: Path | str, query: Mapping[str, str]) -> str:
        return f"/api/{call}?" + urlencode(
            ({"path": page_path(path)} if path else {}) | dict(query)
        )

    def versions(self, source: Path) -> dict[Path, str]:
        files = self.get("list", source).json()["files"]
        return {Path("/" + file["path"]): file["version"] for file in files}

    def needed(self, source: Path) -> set[Path]:
        files = self.get("list", source).json()["files"]
        return {Path("/" + file["path"]) for file in files if file["needed"]}

    def commit(
        self, folder: Path, changes: Mapping[Path, bytes | None], seen: Mapping[Path, str]
    ) -> Answer:
        return self.post("commit", folder, commit_body(changes, seen))


def commit_body(changes: Mapping[Path, bytes | None], seen: Mapping[Path, str]) -> bytes:
    """None removes a file."""
    listed = [
        {"path": page_path(path), "version": seen.get(path, "")}
        | ({} if content is None else {"size": len(content)})
        for path, content in changes.items()
    ]
    return json.dumps(listed).encode() + b"\n" + b"".join(c or b"" for c in changes.values())
