"""A run of a page. It happens once, as the page opens: the browser then asks the routes for all that it shows."""

from functools import partial
from secrets import token_hex
from urllib.parse import urlsplit

import streamlit as st

from bayesviz.course import COURSE
from bayesviz.engine.course import link_values
from bayesviz.engine.lecture import editing
from bayesviz.engine.link import Presentation
from bayesviz.engine.replies import LECTURE, setup
from bayesviz.engine.scenes import is_shared_text
from bayesviz.errors import LessonError
from bayesviz.hosts.course_file import course_of
from bayesviz.hosts.streamlit import Website, chrome, home
from bayesviz.hosts.streamlit.components import mount, relay
from bayesviz.hosts.streamlit.site import HOME, Site, visitors_language
from bayesviz.language.messages import say, sentences, translated


def navigate(website: Website) -> None:
    language = visitors_language(website.lang)
    try:
        site = Site(course_of(website.file, website.beside), {}, language)
    except LessonError as error:
        return _hold_address(Site(COURSE, {}, language), str(error))
    for address in HOME, *site.course.lessons, LECTURE:
        script = f"{website.pages}/{address}.py" if website.pages and address else partial(show, address)
        site.pages[address] = st.Page(script, title=address or "home", url_path=address or None, default=not address)
    st.session_state.site = site  # for the page's script
    st.navigation(list(site.pages.values()), position="hidden").run()
    return relay(website)


def _hold_address(site: Site, problem: str) -> None:
    """While a course's file cannot be read, the address stays, so a reload returns to the same picture."""
    address = urlsplit(st.context.url or "").path.rpartition("/")[2]
    alert = partial(
        site.alert, sentences(say("The course cannot be read. Reload this page once it is mended."), problem)
    )
    pages = [st.Page(alert, title="home", default=True)]
    if address:
        pages.append(st.Page(alert, title=address, url_path=address))
    st.navigation(pages, position="hidden").run()


def show(address: str) -> None:
    site: Site = st.session_state.site
    if address == HOME:
        return home.show(site)
    lesson, values = site.course.lessons.get(address), link_values(st.query_params)
    chrome.begin(site, say("{title} · bayesviz", title=lesson.name if lesson else say("Lecture")))
    chrome.navigation(site, lesson)
    data = {"setup": setup(site.language), "address": address, "course": site.course.edition}
    presentation, faults = Presentation.read(values)
    if lesson or presentation.slide or is_shared_text(values):
        mount("stage", {**data, "run": token_hex(4)})  # Each run tells the stage to look at the address.
        return chrome.onward(site, lesson)
    st.title(site.markdown(say("Lectures")), anchor=False)
    problem = say("The link names no scene. {fault}", fault=faults["slide"]) if "slide" in faults else ""
    return mount("editor", data | translated({"editing": editing(site.course), "problem": problem}, site.language))
