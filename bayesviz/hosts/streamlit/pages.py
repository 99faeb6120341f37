"""A run of a page. It happens once, as the page opens: the browser then asks the routes for all that it shows."""

from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st

from bayesviz.engine.course import LANG, language_named, link_values
from bayesviz.engine.replies import LECTURE
from bayesviz.engine.site import HOME, bare_site, site_at
from bayesviz.errors import InputError, LessonError
from bayesviz.hosts.course_file import course_of
from bayesviz.hosts.streamlit import Website
from bayesviz.hosts.streamlit.components import mount, relay
from bayesviz.hosts.streamlit.memory import save_memory
from bayesviz.language.languages import ENGLISH, language_of
from bayesviz.language.messages import say, sentences, translated

_ICON = Path(__file__).with_name("icon.svg").read_text(encoding="utf-8")
UNREADABLE = say("The course cannot be read. Reload this page once it is mended.")


def navigate(website: Website) -> None:
    save_memory()
    try:
        addresses = [*course_of(website.file, website.beside).lessons, LECTURE]
    except LessonError:  # The address stays, so that a reload returns to the same picture.
        addresses = [urlsplit(st.context.url or "").path.rpartition("/")[2] or LECTURE]
    pages = [st.Page(partial(show, HOME), title="home", default=True)]
    for address in addresses:
        script = f"{website.pages}/{address}.py" if website.pages else partial(show, address)
        pages.append(st.Page(script, title=address, url_path=address))
    st.session_state.website = website  # for the page's script
    st.navigation(pages, position="hidden").run()
    relay(website)


def show(address: str) -> None:
    """The browser may know better which language is wanted, and then asks for the same in that."""
    website, tag = st.session_state.website, st.query_params.get(LANG)
    language = language_of(tag) or language_of(website.lang) or language_of(st.context.locale) or ENGLISH
    try:
        course = course_of(website.file, website.beside)
        site, edition = site_at(course, address, link_values(st.query_params), language), course.edition
    except LessonError as error:
        site, edition = bare_site(language, sentences(UNREADABLE, str(error))), ""
    try:
        if tag:
            language_named(tag)
    except InputError as error:
        site["problem"] = translated(str(error), language)
    st.set_page_config(site["title"], _ICON, layout="wide")
    mount(address, edition, site)
