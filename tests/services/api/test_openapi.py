import json
import re

import pytest
from jsonschema import Draft202012Validator

from tests.support.playing import Party


@pytest.fixture
async def document(api):
    return (await api.get("/openapi.json")).json()


def operations(document):
    return [
        (method, path, operation)
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    ]


async def test_every_api_route_is_described(api, document):
    served = {
        (method.lower(), route.path_format)
        for route in api.app.routes
        for method in route.methods
        if route.path.startswith("/api/") and method != "OPTIONS"
    }
    assert served <= {(method, path) for method, path, _ in operations(document)}
    for _, path, operation in operations(document):
        assert operation["tags"] and "4XX" in operation["responses"], path
    for schema in document["components"]["schemas"].values():
        Draft202012Validator.check_schema(schema)


async def test_the_schemas_are_complete_and_accept_what_the_server_sends(api, document):
    schemas = document["components"]["schemas"]
    assert set(re.findall(r'#/components/schemas/([^"]+)', json.dumps(document))) <= schemas.keys()
    assert schemas["SignUp"]["properties"]["password"]["description"].endswith("be a guest.")

    party = await Party.seated(api)
    person, _ = await party.awaited()
    await party.post(person, "/orders", {"wants": "peach", "action": "use", "on": [1]})
    view = await party.get(person)
    validator = Draft202012Validator({**document, "$ref": "#/components/schemas/View"})
    validator.validate(view)
    assert view["room"]["orders"]["rules"]
    assert not validator.is_valid({**view, "prompt": {**view["prompt"], "options": [1]}})


async def test_the_server_and_the_document_agree_on_where_a_body_may_hold_null(api, document):
    party = await Party.seated(api)
    validator = Draft202012Validator({**document, "$ref": "#/components/schemas/Orders"})
    rule = {"wants": "peach", "action": "use"}
    for body, is_valid in (
        ({"rules": None, "outside_turn": None}, True),
        ({"rules": [rule | {"on": None, "unless_on": [1.0], "given_in_turn": None}]}, True),
        ({"rules": [rule | {"action": None}]}, False),
        ({"rules": [rule | {"on": [None]}]}, False),
    ):
        response = await api.put(f"{party.path}/orders", json=body, headers=party.people[0])
        assert (response.is_success, validator.is_valid(body)) == (is_valid, is_valid), body


async def test_a_route_wants_a_token_exactly_if_the_document_says_so(api, document):
    for method, path, operation in operations(document):
        content = operation.get("requestBody", {}).get("content", {})
        schema = content.get("application/json", {}).get("schema")
        body = least_value(schema, document) if schema else None
        response = await api.request(method, re.sub(r"{\w+}", "1", path), json=body)
        refused = response.status_code == 401 and response.json()["code"] == "unauthenticated"
        assert refused == ({} not in operation.get("security", [{}])), (path, response.text)


def least_value(schema, document):
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return least_value(document["components"]["schemas"][name], document)
    if choices := schema.get("oneOf") or schema.get("anyOf"):
        return least_value(choices[0], document)
    if "enum" in schema:
        return schema["enum"][0]
    if schema["type"] == "object":
        required = schema.get("required", ())
        return {name: least_value(schema["properties"][name], document) for name in required}
    simple = {"string": "x", "integer": schema.get("minimum", 1), "boolean": True, "array": []}
    return simple[schema["type"]]


async def test_the_page_loads_only_files_that_this_server_has(api):
    page = await api.get("/docs")
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    addresses = re.findall(r'(?:src|href)="(?!data:)([^"]+)"', page.text)
    assert len(addresses) == 4
    for address in addresses:
        assert address.startswith("/") and (await api.get(address)).status_code == 200
    assert (await api.get("/docs/README.md")).status_code == 404
