"""What Streamlit runs when a page opens. It runs once; after that, the browser gets everything from our HTTP routes."""

from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st

from bayesviz.engine.site import describe_site, empty_site
from bayesviz.engine.urls import HOME, LANG, LECTURE, first_known_language, language_named, link_values
from bayesviz.errors import InputError, LessonError
from bayesviz.hosts.course_file import served_course
from bayesviz.hosts.streamlit import Website
from bayesviz.hosts.streamlit.components import mount, relay
from bayesviz.hosts.streamlit.memory import reduce_memory_use
from bayesviz.language.messages import say, sentences, translated

_ICON = Path(__file__).with_name("icon.svg").read_text(encoding="utf-8")
BROKEN_COURSE_MESSAGE = say("The course cannot be read. Reload this page once it is mended.")


def navigate(website: Website) -> None:
    """Declare the app's pages to Streamlit, and run the one that the URL names."""
    reduce_memory_use()
    try:
        paths = [*served_course(website.file, website.beside).lessons, LECTURE]  # `beside` keeps the built-in lessons.
    except LessonError:  # Keep the current path valid, so that a reload returns to the same picture.
        paths = [urlsplit(st.context.url or "").path.rpartition("/")[2] or LECTURE]
    pages = [st.Page(partial(show, HOME), title="home", default=True)]
    for path in paths:
        script = f"{website.pages}/{path}.py" if website.pages else partial(show, path)
        pages.append(st.Page(script, title=path, url_path=path))
    st.session_state.website = website  # `show` reads it there, because a page's script cannot be given arguments.
    st.navigation(pages, position="hidden").run()
    relay(website)  # A browser that cannot reach our routes sends its calls over Streamlit's own connection.


def show(path: str) -> None:
    """Show the frontend at a URL path: HOME, LECTURE or that of a lesson.

    If the browser has stored another language than the one chosen here, the frontend asks for the page again in it.
    """
    website = st.session_state.website
    language_tag = st.query_params.get(LANG)
    language = first_known_language(language_tag, website.lang, st.context.locale)
    try:
        course = served_course(website.file, website.beside)
        site = describe_site(course, path, link_values(st.query_params), language)
        course_build_id = course.build_id
    except LessonError as error:
        site = empty_site(language, sentences(BROKEN_COURSE_MESSAGE, str(error)))
        course_build_id = ""
    try:
        if language_tag:
            language_named(language_tag)  # This raises if the URL names an unknown language.
    except InputError as error:
        site["problem"] = translated(str(error), language)
    st.set_page_config(site["title"], _ICON, layout="wide")
    mount(path, course_build_id, site)
