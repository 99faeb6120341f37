"""The text of the app's URLs: splitting and joining them, and the parameter that chooses the language."""

from urllib.parse import urlencode

from bayesviz.errors import InputError
from bayesviz.kit.settings import Query, parse_query
from bayesviz.language.languages import CODES, ENGLISH, Language, language_of
from bayesviz.language.messages import listed, quoted, say

HOME, LECTURE = "", "lecture"  # the paths of the home page, and of the page that edits and presents lectures
LANG = "lang"  # Any URL may have this parameter. It applies to the whole app, and is no setting of a lesson.


def split_url(url: str) -> tuple[str, dict[str, str]]:
    """Return everything before the question mark, and the parsed query. A #fragment is dropped."""
    path, _, query = url.strip().partition("#")[0].partition("?")
    return path, parse_query(query)


def join_url(path: str, query: Query) -> str:
    return f"{path}?{urlencode(query, errors='replace')}".removesuffix("?")


def link_values(query: Query) -> dict[str, str]:
    """Return a page's settings: the query without the language and without Streamlit's options for embedding."""
    return {name: text for name, text in query.items() if name != LANG and not name.startswith("embed")}


def language_named(tag: str) -> Language:
    if language := language_of(tag):
        return language
    raise InputError(
        say("There is no language {tag}. The languages are {codes}.", tag=quoted(tag), codes=listed(CODES))
    )


def language_in(url: str) -> Language | None:
    tag = split_url(url)[1].get(LANG)
    return language_named(tag) if tag else None


def first_known_language(*tags: str | None) -> Language:
    """Return the first of these languages that the app is translated into, or else English."""
    return next(filter(None, map(language_of, tags)), ENGLISH)
