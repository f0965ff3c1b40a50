"""The routes of `lexloom serve`."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import FastAPI, HTTPException, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from pydantic import BaseModel, ConfigDict, Field

from lexloom import __version__
from lexloom.errors import LexloomError, unknown
from lexloom.translit.transliterator import Word
from lexloom.web import models
from lexloom.web.limits import BodyLimit
from lexloom.web.scheduling import SMALL_TEXT, Scheduler

STATIC = Path(__file__).parent / "static"
MAX_TRANSLATED = 50_000
_BINARY = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


class TextRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")
    text: str = Field(min_length=0)  # Any constraint makes pydantic refuse half an emoji, which cannot be sent back.
    model: str | None = Field(None, description="A name from /api/models. The first of its branch by default.")


class TranslitRequest(TextRequest):
    alternatives: int = Field(0, ge=0, le=20, description="How many candidates to give for each word.")


class Text(BaseModel):
    text: str


class Transliteration(Text):
    words: list[Word] = Field(description="Empty without `alternatives`. Places count code points of the text in NFC.")


class ModelEntry(BaseModel):
    name: str
    branch: str
    title: str


class Fault(BaseModel):
    detail: str


def create_app(folders: Sequence[Path] = ()) -> FastAPI:
    offered, scheduler = models.find_models(folders), Scheduler()
    for model in offered.values():
        if model.branch == "translit":
            models.load(model)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        scheduler.close()

    # FastAPI's own documentation pages would load scripts from outside.
    faults: Any = {status: {"model": Fault} for status in (400, 404, 413, 422)}
    app = FastAPI(
        title="lexloom", version=__version__, docs_url=None, redoc_url=None, lifespan=lifespan, responses=faults
    )
    app.add_middleware(BodyLimit)
    app.add_exception_handler(LexloomError, lambda _, error: JSONResponse({"detail": str(error)}, 400))
    app.add_exception_handler(RequestValidationError, _name_the_fault)
    app.mount("/static", StaticFiles(directory=STATIC))

    def choose(name: str | None, branch: str) -> models.Model:
        names = [known for known, model in offered.items() if model.branch == branch]
        if not names:
            raise HTTPException(404, f"this server has no model for {branch}; start it with --model")
        if name is not None and name not in names:
            raise HTTPException(404, unknown(f"{branch} model", ascii(name[:50])[1:-1], names))
        return offered[name or names[0]]

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(STATIC / "index.html", headers={"Content-Security-Policy": "default-src 'self' data:"})

    @app.get("/api/models")
    async def list_models() -> list[ModelEntry]:
        return [ModelEntry(name=name, branch=model.branch, title=model.title) for name, model in offered.items()]

    @app.post("/api/translit", response_model=Transliteration)
    async def transliterate(request: TranslitRequest) -> Response:
        """Restore native script."""
        return JSONResponse(
            await scheduler.transliterate(choose(request.model, "translit"), request.text, request.alternatives)
        )

    @app.post("/api/translate")
    async def translate(request: TextRequest) -> Text:
        """Translate, line by line."""
        if len(request.text) > MAX_TRANSLATED:
            raise HTTPException(413, f"the text is longer than the limit of {MAX_TRANSLATED:,} characters")
        queue = "translate" if len(request.text) <= SMALL_TEXT else "large"
        return Text(
            text=await scheduler.aside(queue, models.translate, choose(request.model, "translate"), request.text)
        )

    @app.post("/api/convert", response_class=Response, responses={200: _BINARY}, openapi_extra={"requestBody": _BINARY})
    async def convert_file(
        request: Request,
        name: Annotated[str, Query(max_length=255, description="The file's name.")] = "text.txt",
        field: Annotated[str | None, Query(description="The column or key of an export.")] = None,
        model: str | None = None,
    ) -> Response:
        """Restore native script in a UTF-8 file, which is the request's body."""
        converted = await scheduler.aside(
            "large", models.convert_file, choose(model, "translit"), name, await request.body(), field
        )
        disposition = f"attachment; filename*=UTF-8''{quote(f'{Path(name).stem}.native{Path(name).suffix}', safe='')}"
        return Response(converted, media_type="application/octet-stream", headers={"Content-Disposition": disposition})

    return app


def _name_the_fault(request: Request, error: Any) -> Response:
    """FastAPI's own answer would repeat the whole input."""
    faults = (f"{'.'.join(map(str, fault['loc']))[:100]}: {fault['msg']}" for fault in error.errors()[:5])
    return JSONResponse({"detail": "; ".join(faults).encode(errors="replace").decode()}, 422)
