"""The OpenAPI description. Routes treat moves and views as plain JSON, so their shapes are added here."""

from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter

from revels.games.contract import Json
from revels.games.registry import GAMES
from revels.tables.model.actions import Action, Settings
from revels.tables.model.shapes import Presence
from revels.tables.runtime.workers import Progress
from revels.web.errors import Receipt

REF = "#/components/schemas/{model}"


def _shapes() -> dict[str, Any]:
    shapes: dict[str, Any] = {
        "Action": Action,
        "Settings": Settings,
        "Presence": Presence,
        "Progress": Progress,
        "Receipt": Receipt,
    }
    for game in GAMES.values():
        own = {"View": game.view_type, "Move": game.move_type, "Options": game.options, "Aids": game.aids}
        shapes |= {game.name.title() + name: shape for name, shape in own.items()}
    return shapes


def _add_games(schemas: Json) -> None:
    inputs = [(name, "validation", TypeAdapter(shape)) for name, shape in _shapes().items()]
    named, shared = TypeAdapter.json_schemas(inputs, ref_template=REF)  # type: ignore[arg-type]
    for name, schema in shared["$defs"].items():
        known: Any = schemas.setdefault(name, schema)
        if known.get("properties", {}).keys() != schema.get("properties", {}).keys():
            raise RuntimeError(f"Two different types are both named {name}.")
    for (name, _), schema in named.items():
        schemas.setdefault(name, schema)
    views = [{"$ref": REF.format(model=f"{name.title()}View")} for name in GAMES]
    schemas["Snapshot"]["properties"]["view"] = {"anyOf": [*views, {"type": "null"}]}


def describe(app: FastAPI) -> Json:
    if app.openapi_schema is None:
        described = get_openapi(
            title=app.title, version=app.version, routes=app.routes, separate_input_output_schemas=False
        )
        _add_games(described["components"]["schemas"])
        described["components"]["securitySchemes"] = {
            "token": {"type": "http", "scheme": "bearer"},
            "device": {"type": "apiKey", "in": "cookie", "name": "revels_device"},
        }
        described["security"] = [{"token": []}, {"device": []}, {}]
        app.openapi_schema = described
    return app.openapi_schema
