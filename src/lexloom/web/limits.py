"""Refusing a request body that is too large, before it is read."""

from fastapi import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_JSON_BYTES = 1_000_000
MAX_FILE_BYTES = 20_000_000


class BodyLimit:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        limit = MAX_FILE_BYTES if scope.get("path") == "/api/convert" else MAX_JSON_BYTES
        declared, received = int(dict(scope.get("headers", ())).get(b"content-length", 0)), 0

        async def counted() -> Message:
            nonlocal received
            if declared <= limit:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= limit:
                    return message
            raise HTTPException(413, f"the body is larger than the limit of {limit:,} bytes; use the command instead")

        await self.app(scope, counted, send)
