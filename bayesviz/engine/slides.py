"""Adds to a page what belongs to a slide of a lecture: its caption (a title and a note), its number and its links."""

from bayesviz.engine.lecture import STORY_LECTURE, SlidePosition
from bayesviz.engine.notes import escape_markdown, render_note
from bayesviz.frontend import protocol
from bayesviz.language.languages import Language
from bayesviz.language.messages import say, translated


def add_caption(page: protocol.Page, title: str, note: str, language: Language) -> None:
    """Give the page a slide's title and note. The text of a word problem is kept, in front of the note."""
    problem, note = translated([page["introduction"], note], language)
    html = render_note(f"{escape_markdown(problem)}\n\n{note}" if problem else note)["html"]
    page["title"] = title or page["title"]
    page["introduction"] = ""
    page["caption"] = {"title": title, "note": note, "html": html}


def add_slide(page: protocol.Page, position: SlidePosition, language: Language) -> None:
    """Turn a lesson's page into a slide of a lecture or a step of a story (a lesson's guided tour)."""
    slide = position.slide
    page["position_label"] = f"{position.number} / {position.slide_count}"
    page["adjacent_slides"] = {
        "previous": position.query_for(position.number - 1),
        "next": position.query_for(position.number + 1),
    }
    if position.lecture == STORY_LECTURE:  # A story's text is a plain translatable message, not Markdown.
        page["title"] = slide["title"] or page["title"]
        page["introduction"] = slide["note"]
    else:
        add_caption(page, slide["title"], slide["note"], language)
        page["speaker_notes"] = {
            "html": render_note(translated(slide["speaker"], language))["html"],
            "next": _next_slide_label(position),
        }


def _next_slide_label(position: SlidePosition) -> str:
    """Tell the speaker what comes next. The page's text calls a slide a scene."""
    if position.number == position.slide_count:
        return say("This is the last scene.")
    if position.next_title:
        return say("Next: {title}", title=position.next_title)
    return say("Next: scene {number}", number=position.number + 1)


def is_text_slide_link(values: protocol.Query) -> bool:
    """Return whether these URL parameters hold the text of a text-only slide, rather than point into a lecture."""
    return "slide" not in values and ("title" in values or "note" in values)
