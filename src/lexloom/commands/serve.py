"""`serve`."""

import gc
from argparse import Namespace

import uvicorn

from lexloom.web.app import create_app


def serve(arguments: Namespace) -> None:
    app = create_app(arguments.model)
    gc.freeze()  # Or each full collection would pause requests to walk all that was imported.
    # No access log, since a request's address can hold a file's name.
    uvicorn.run(app, host=arguments.host, port=arguments.port, access_log=False)
