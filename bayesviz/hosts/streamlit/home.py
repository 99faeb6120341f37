"""The home page: what this is, and a card for each lesson."""

import streamlit as st

from bayesviz.engine.page import cover
from bayesviz.engine.replies import LECTURE, setup
from bayesviz.errors import LessonError
from bayesviz.hosts.streamlit import chrome
from bayesviz.hosts.streamlit.components import mount
from bayesviz.hosts.streamlit.site import Site
from bayesviz.kit.lesson import Lesson
from bayesviz.kit.settings import parse_query
from bayesviz.language.messages import say, sentences, translated


def show(site: Site) -> None:
    course = site.course
    chrome.begin(site, say("{title} · bayesviz", title=course.title))
    st.title(site.markdown(course.title), anchor=False)
    site.prose(
        sentences(
            say("Drag a slider and the picture moves; scroll down for the table and the working."),
            say("The address bar holds what you see, so any picture is a link."),
        )
    )
    stories = [(lesson.slug, lesson.name, len(lesson.story)) for lesson in course.lessons.values() if lesson.story]
    mount("guide", {"setup": setup(site.language), "stories": translated(stories, site.language)})
    invitation = say("Teaching? Give a 90-minute lecture →") if course.lectures else say("Teaching? Make a lecture →")
    site.link(LECTURE, invitation, bold=True)
    path = st.container(horizontal=True, key="path")
    for part, slugs in course.parts.items():
        with path.container():
            if part != course.title:
                st.header(site.markdown(part), anchor=False)
            for slug in slugs:
                _card(site, course.lessons[slug])


def _card(site: Site, lesson: Lesson) -> None:
    with st.container(border=True, key=f"card-{lesson.slug}", gap=None):
        try:
            frame = cover(lesson, lesson.read(parse_query(lesson.opening))[0], site.language)
            mount("cover", {"setup": setup(site.language), "frame": frame}, key=f"cover-{lesson.slug}")
        except LessonError as error:
            site.alert(str(error))
        name = say("{number}. {lesson}", number=site.course.number_of(lesson), lesson=lesson.name)
        site.link(lesson.slug, name, bold=True)
        site.prose(lesson.question)
        if lesson.story:
            story = lesson.slug, site.said(lesson.name), len(lesson.story)
            mount("progress", {"setup": setup(site.language), "story": story}, key=f"progress-{lesson.slug}")
