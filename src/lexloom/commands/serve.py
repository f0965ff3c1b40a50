"""`serve`."""

from argparse import Namespace

import uvicorn

from lexloom.web.app import create_app


def serve(arguments: Namespace) -> None:
    # No access log, since a request's address can hold a file's name.
    uvicorn.run(create_app(arguments.model), host=arguments.host, port=arguments.port, access_log=False)
