"""Write the protocol and the marks as TypeScript types, against which tsc checks the browser code."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints, is_typeddict

from bayesviz.frontend import protocol
from bayesviz.kit import Axis, Panel, marks

TARGET = Path(__file__).parents[1] / "bayesviz/frontend/web/protocol.d.ts"
SCALAR_TYPES: dict[Any, str] = {
    str: "string",
    bytes: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
}
# The fields that packing.py and unpack.js change on the way.
CONVERTED_FIELDS = {
    "cells": "cells: Uint8Array; rows: number; columns: number;",
    "ticks": "ticks: Array<[number, string]> | null;",
}


def typescript(hint: Any) -> str:
    origin, arguments = get_origin(hint), get_args(hint)
    if hint is Any:
        return "unknown"
    if hint == marks.Values:
        return "number[] | Float32Array"
    if origin is None:
        return SCALAR_TYPES.get(hint, hint.__name__)
    if origin is Literal:
        return " | ".join(f'"{value}"' for value in arguments)
    parts = [typescript(argument) for argument in arguments]
    if origin in (list, Sequence):
        return f"Array<{parts[0]}>"
    if origin in (dict, Mapping):
        return f"Record<{', '.join(parts)}>"
    if origin is tuple:
        return f"[{', '.join(parts)}]"
    return " | ".join(parts)


def protocol_types() -> Iterator[str]:
    for name, value in vars(protocol).items():
        if is_typeddict(value):
            members = (
                f"{key}{'?' if key in value.__optional_keys__ else ''}: {typescript(hint)};"
                for key, hint in get_type_hints(value).items()
            )
            yield f"interface {name} {{ {' '.join(members)} }}"
        elif get_origin(value) in (dict, list, UnionType):
            yield f"type {name} = {typescript(value)};"
    calls = (
        f'"{kind}": {{ details: {typescript(details)}; result: {typescript(result)} }};'
        for kind, (details, result) in protocol.CALLS.items()
    )
    yield f"interface Calls {{ {' '.join(calls)} }}"


def mark_types() -> Iterator[str]:
    kinds = marks.Mark.__subclasses__()
    for each in (*kinds, marks.Track, Axis, Panel):
        hints = get_type_hints(each)
        members = [f'kind: "{each.__name__}";'] if each in kinds else []
        for name in (field.name for field in fields(each)):
            members.append(CONVERTED_FIELDS.get(name) or f"{name}: {typescript(hints[name])};")
        yield f"interface {each.__name__} {{ {' '.join(members)} }}"
    yield f"type Mark = {' | '.join(kind.__name__ for kind in kinds)};"


if __name__ == "__main__":
    lines = ["// Written by .ci/protocol.py."]
    for namespace, types in ("Protocol", protocol_types()), ("Marks", mark_types()):
        lines += [f"declare namespace {namespace} {{", *(f"  {line}" for line in types), "}"]
    TARGET.write_text("\n".join(lines) + "\n", encoding="utf-8")
