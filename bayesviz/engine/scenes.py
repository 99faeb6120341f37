"""Adds a slide's title, notes and neighbours to a page, and builds the pages of slides that have only text."""

from bayesviz.engine.lecture import STORY_LECTURE, Place
from bayesviz.engine.link import Presentation, not_applied
from bayesviz.engine.notes import escaped, rendered
from bayesviz.engine.packing import encoded
from bayesviz.frontend import protocol
from bayesviz.kit.scene import Frame
from bayesviz.language.languages import Language
from bayesviz.language.messages import quoted, say, translated


def caption(page: protocol.Page, title: str, note: str, language: Language) -> None:
    """Give the page a slide's title and note. The scenario of a word problem is kept, in front of the note."""
    scenario, note = translated([page["remark"], note], language)
    html = rendered(f"{escaped(scenario)}\n\n{note}" if scenario else note)["html"]
    page["title"], page["remark"] = title or page["title"], ""
    page["caption"] = {"title": title, "note": note, "html": html}


def put_in_place(page: protocol.Page, position: Place, language: Language) -> None:
    """Turn a lesson's page into a slide of a lecture or a step of a story."""
    slide = position.slide
    page["place"] = f"{position.number} / {position.slide_count}"
    page["adjacent"] = {
        "previous": position.address(position.number - 1),
        "next": position.address(position.number + 1),
    }
    if position.lecture == STORY_LECTURE:  # A story's text is a plain translatable message, not Markdown.
        page["title"], page["remark"] = slide["title"] or page["title"], slide["note"]
    else:
        caption(page, slide["title"], slide["note"], language)
        page["speaker_notes"] = {
            "html": rendered(translated(slide["speaker"], language))["html"],
            "next": _next_slide_label(position),
        }


def _next_slide_label(position: Place) -> str:
    if position.number == position.slide_count:
        return say("This is the last scene.")
    if position.next_title:
        return say("Next: {title}", title=position.next_title)
    return say("Next: scene {number}", number=position.number + 1)


def is_text_slide_link(values: protocol.Query) -> bool:
    """Return whether a link carries a text-only slide in its own values, and so needs no lecture."""
    return "slide" not in values and ("title" in values or "note" in values)


def text_page(values: protocol.Query, language: Language, position: Place | None = None) -> protocol.Page:
    """Return the page of a slide without a picture. Its text comes from the lecture, or else from the link."""
    presentation, faults = Presentation.read(values)
    address = (
        position.address(position.number) if position else {"title": presentation.title, "note": presentation.note}
    )
    page: protocol.Page = {
        "lesson": "",
        "values": ({"present": "1"} if presentation.present else {}) | (address or {}),
        "link": "",
        "title": "",
        "remark": "",
        "caption": None,
        "speaker_notes": None,
        "place": "",
        "picture": "",
        "frame": encoded(Frame("", []), language),
        "pinned_frame": "",
        "html": "",
        "controls": [],
        "actions": [],
        "prompts": [],
        "examples": [],
        "notices": [
            not_applied(presentation.label_of(name), quoted(values[name]), fault) for name, fault in faults.items()
        ],
        "refused": [],
        "file": None,
        "warnings": "",
        "missing": [],
        "scope": "",
        "kept": {},
        "reset": {},
        "pin": "",
        "practice": None,
        "quiz": None,
        "answer_key": None,
        "adjacent": None,
        "story": None,
        "editable": [],
        "optional_controls": [],
        "export_options": None,
    }
    if position:
        put_in_place(page, position, language)
    else:
        caption(page, presentation.title, presentation.note, language)
    return translated(page, language)
