"""The routes. They are private to the page, and change with it."""

import mimetypes
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from gridproof.web.answer import answer
from gridproof.web.crew import Crew
from gridproof.web.guard import Guard
from gridproof.web.jobs import JOBS
from gridproof.web.limits import LARGEST_BODY

STATIC = Path(__file__).with_name("static")


def make_app(quick: Crew, solving: Crew) -> ASGIApp:
    """Drawing has its own crew, so that it never waits behind a hard puzzle."""

    async def api(request: Request) -> Response:
        name = request.path_params["job"]
        if name not in JOBS:
            return JSONResponse({"error": "there is no such job"}, 404)
        try:
            return await answer(request, quick if JOBS[name].quick else solving, name)
        except ClientDisconnect:
            return Response(status_code=400)

    # Windows may say text/plain, and browsers run no module of that type.
    mimetypes.add_type("text/javascript", ".js")
    routes = [
        Route("/api/{job}", api, methods=["POST"]),
        Mount("/", StaticFiles(directory=STATIC, html=True)),
    ]
    return Guard(Starlette(routes=routes, max_body_size=LARGEST_BODY))
