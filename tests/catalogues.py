"""Extracts the messages from the package, and checks their translations.

`python -m tests.catalogues [CODE]` updates every catalogue, or creates the one for a new language.
"""

import ast
import json
import re
import sys
from collections import Counter
from pathlib import Path
from string import Formatter

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

import bayesviz
from bayesviz.language.languages import CATALOGUES, CODES, forms_of

PACKAGE = Path(bayesviz.__file__).parent
LATEX = re.compile(r"\\[a-zA-Z]+")


def messages_in_python(path):
    """Yield the line, the context and the text of each message."""
    for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if not (isinstance(call, ast.Call) and call.args and isinstance(call.args[0], ast.Constant)):
            continue
        name = ast.unparse(call.func).removeprefix("kit.")
        texts = [each.value for each in call.args if isinstance(each, ast.Constant)]
        if name == "say":
            yield call.lineno, None, texts[0]
        elif name == "plural":
            yield call.lineno, None, tuple(texts[:2])
        elif name == "say_as":
            yield call.lineno, texts[0], texts[1]
        elif name == "vocabulary":
            yield from ((call.lineno, texts[0], word) for word in texts[1].split(", "))


def messages_in_lecture(path):
    lecture = json.loads(path.read_text(encoding="utf-8"))
    texts = [scene.get(part) for scene in lecture["scenes"] for part in ("title", "note", "speaker")]
    return [(0, None, text) for text in (lecture["title"], *texts) if text]


def messages_found_by_babel(method, path):
    found = extract_from_file(method, path, {"say": None}, options={"template_string": True, "jsx": False})
    return [(line, None, message) for line, message, _, _ in found]


def template():
    """Return a catalogue of all the messages, without translations."""
    extractors = {
        ".py": messages_in_python,
        ".json": messages_in_lecture,
        ".js": lambda path: messages_found_by_babel("javascript", path),
        ".html": lambda path: messages_found_by_babel("jinja2", path),
    }
    catalogue = Catalog()
    for path in sorted(path for path in PACKAGE.rglob("*.*") if path.suffix in extractors):
        for _, context, message in sorted(extractors[path.suffix](path), key=lambda found: found[0]):
            catalogue.add(message, context=context, locations=[(path.relative_to(PACKAGE).as_posix(), None)])
    for message in catalogue:
        message.flags.clear()  # Babel would take 20% for a printf placeholder.
    return catalogue


def fields(text):
    return [(name, spec, conversion) for _, name, spec, conversion in Formatter().parse(text) if name is not None]


def mismatch(message, translation, n_plural_forms):
    """Return what is wrong with the forms of a translation, or "" if nothing is."""
    english = forms_of(message.id)
    if len(translation) != (n_plural_forms if message.pluralizable else 1) or not all(translation):
        return "a form is missing"
    source = message.locations[0][0]
    for form in translation:
        if Counter(LATEX.findall(form)) != Counter(LATEX.findall(english[-1])):
            return "its LaTeX differs"
        if source.endswith(".json"):
            continue
        expected, found = set(fields(english[-1])), set(fields(form))
        # A field such as {n:шар|шара|шаров} chooses the form of a word by a number.
        inflected = {field for field in found if "|" in field[1] and not source.endswith(".js")}
        if found - inflected != expected or {field[0] for field in inflected} - {field[0] for field in expected}:
            return "its fields differ"
        if any(spec.count("|") + 1 != n_plural_forms for _, spec, _ in inflected):
            return "a word lacks a plural form"
    return ""


def read(code):
    path = CATALOGUES / f"{code}.po"
    if not path.exists():
        return Catalog(code, project="bayesviz", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file)


def write(catalogue):
    for message in catalogue:
        message.flags.intersection_update({"fuzzy"})
    with (CATALOGUES / f"{catalogue.locale}.po").open("wb") as file:
        write_po(file, catalogue, width=120, ignore_obsolete=True)


if __name__ == "__main__":
    messages = template()
    for code in sys.argv[1:] or CODES[1:]:
        catalogue = read(code)
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        write(catalogue)
