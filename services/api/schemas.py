"""JSON Schemas of the API's structs, made by msgspec, which is also what checks requests.

litestar's own are wrong for tuples with a length limit, and leave out the fields' docstrings.
"""

import ast
import inspect
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, Final

import msgspec
from litestar.openapi.spec import Schema
from litestar.plugins import OpenAPISchemaPlugin
from litestar.typing import FieldDefinition
from msgspec import Struct

from domain.games import families
from domain.kernel.cards import SPECTATOR
from domain.kernel.prompts import Prompt

REFERENCES: Final = "#/components/schemas/"
_NULL: Final = {"type": "null"}
_REMARKS: Final = ("description", "default")


class StructCollector(OpenAPISchemaPlugin):
    """Notes each struct that litestar meets while it describes the routes, and declines it."""

    def __init__(self) -> None:
        self.structs: dict[type[Struct], None] = {}

    def is_plugin_supported_field(self, field_definition: FieldDefinition) -> bool:
        annotation = field_definition.annotation
        if isinstance(annotation, type) and issubclass(annotation, Struct):
            self.structs[annotation] = None
        return False

    def to_openapi_schema(self, field_definition: FieldDefinition, schema_creator: Any) -> Schema:
        raise AssertionError("every field is declined")


def schemas_of(structs: Iterable[type[Struct]]) -> dict[str, Any]:
    schemas = _described([*structs, Prompt], prefix="")
    game_views = []
    for game in families().values():
        table = game.empty_table(game.settle(game.default_seats, {}, None))
        view = type(game.view(table, SPECTATOR))
        schemas |= _described([view], prefix=f"{game.id}.")
        game_views.append(f"`{game.id}.{view.__name__}`")
    for name in ("View", "AnsweredView"):
        _complete_view(schemas[name], game_views)
    return dict(sorted(schemas.items()))


def allow_null(schema: dict[str, Any], schemas: dict[str, Any]) -> None:
    """In a request's body, at any depth, null leaves an optional field unset."""
    if "$ref" in schema:
        schema = schemas[schema["$ref"].removeprefix(REFERENCES)]
    if "items" in schema:
        allow_null(schema["items"], schemas)
    for name, field in schema.get("properties", {}).items():
        allow_null(field, schemas)
        if name not in schema.get("required", ()) and _NULL not in field.get("anyOf", ()):
            bounds = {key: field.pop(key) for key in list(field) if key not in _REMARKS}
            field["anyOf"] = [bounds, _NULL]


def _complete_view(schema: dict[str, Any], game_views: list[str]) -> None:
    """A view is put together from several structs, so `View` alone cannot say all of it."""
    schema["description"] = (
        f"Once the match has started it also has the fields of {' or '.join(game_views)}, "
        "whichever is of its game's family, and each of its seats has a `name`."
    )
    prompt = {
        "allOf": [{"$ref": f"{REFERENCES}Prompt"}],
        "properties": {"deadline": {"type": ["string", "null"], "format": "date-time"}},
    }
    schema["properties"]["prompt"]["anyOf"] = [prompt, _NULL]


def _described(structs: list[type[Struct]], prefix: str) -> dict[str, Any]:
    references, schemas = msgspec.json.schema_components(
        structs, ref_template=f"{REFERENCES}{prefix}{{name}}"
    )
    for struct, reference in zip(structs, references, strict=True):
        properties = schemas[reference["$ref"].removeprefix(REFERENCES + prefix)]["properties"]
        for name, docstring in _field_docstrings(struct):
            properties[name]["description"] = docstring
    return {prefix + name: {**schema, "title": prefix + name} for name, schema in schemas.items()}


def _field_docstrings(struct: type[Struct]) -> Iterable[tuple[str, str]]:
    """Python does not keep them, so they are read from the source."""
    for base in struct.__mro__[: struct.__mro__.index(Struct)]:
        (definition,) = ast.parse(inspect.getsource(base)).body
        assert isinstance(definition, ast.ClassDef)
        for pair in pairwise(definition.body):
            match pair:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(docstring))):
                    yield name, " ".join(docstring.split())
