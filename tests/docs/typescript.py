"""The protocol's schema as TypeScript declarations, for the page's type checker."""

import json
from typing import Any

Schema = dict[str, Any]

_HEADING = "// The shapes that the server sends. Made from the declarations by `make docs`."
_SIMPLE = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean"}
_UNIONS = {
    "Data": "Kinds[keyof Kinds] | Types[keyof Types]",
    "Secret": "Secrets[keyof Secrets]",
    "FromServer": "Answer | Seen | Notice",
}


def typescript(schema: Schema) -> str:
    """A frame's own `data` stays open, since a plug-in may send any: narrow it with `Kinds`."""
    parts = [_HEADING]
    for name, each in schema["$defs"].items():
        about = " ".join(each.get("description", "").split())
        comment = f"/** {about} */\n" if about else ""
        parts.append(f"{comment}export type {name} = {_UNIONS.get(name) or _type(each)};")
    return "\n\n".join(parts) + "\n"


def _type(schema: Schema) -> str:
    kind = schema.get("type")
    if "properties" in schema:
        required = schema.get("required", ())
        fields = (
            f"  {name if name.isidentifier() else json.dumps(name)}"
            f"{'?' * (name not in required)}: {_type(field)};\n"
            for name, field in schema["properties"].items()
        )
        return f"{{\n{''.join(fields)}}}"
    if kind == "object":
        return f"Record<string, {_type(schema.get('additionalProperties', {}))}>"
    if kind == "array":
        return f"Array<{_type(schema.get('items', {}))}>"
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2]
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if "anyOf" in schema:
        return " | ".join(dict.fromkeys(map(_type, schema["anyOf"])))
    return "any" if kind is None else _SIMPLE.get(kind, str(kind))
