"""What a lecture adds to a page: the lecturer's words, the way to the next scene, and scenes of text alone."""

from bayesviz.engine.lecture import STORY, Place
from bayesviz.engine.link import Presentation, not_applied
from bayesviz.engine.notes import escaped, rendered
from bayesviz.engine.packing import encoded
from bayesviz.frontend import protocol
from bayesviz.kit.scene import Frame
from bayesviz.language.languages import Language
from bayesviz.language.messages import quoted, say, translated


def caption(page: protocol.Page, title: str, note: str, language: Language) -> None:
    """A word problem's story stays, before the note."""
    story, note = translated([page["remark"], note], language)
    html = rendered(f"{escaped(story)}\n\n{note}" if story else note)["html"]
    page["title"], page["remark"] = title or page["title"], ""
    page["caption"] = {"title": title, "note": note, "html": html}


def put_in_place(page: protocol.Page, place: Place, language: Language) -> None:
    slide = place.slide
    page["place"] = f"{place.number} / {place.last}"
    page["adjacent"] = {"previous": place.address(place.number - 1), "next": place.address(place.number + 1)}
    if place.lecture == STORY:  # its words are messages, in plain text
        page["title"], page["remark"] = slide["title"] or page["title"], slide["note"]
    else:
        caption(page, slide["title"], slide["note"], language)
        page["speaker_notes"] = {
            "html": rendered(translated(slide["speaker"], language))["html"],
            "next": _what_follows(place),
        }


def _what_follows(place: Place) -> str:
    if place.number == place.last:
        return say("This is the last scene.")
    if place.following:
        return say("Next: {title}", title=place.following)
    return say("Next: scene {number}", number=place.number + 1)


def is_shared_text(values: protocol.Query) -> bool:
    """Whether a link to the lectures brings a scene of text with it, and so needs no lecture."""
    return "slide" not in values and ("title" in values or "note" in values)


def text_page(values: protocol.Query, language: Language, place: Place | None = None) -> protocol.Page:
    """A scene without a picture: of a lecture, or else with the words of its link."""
    presentation, faults = Presentation.read(values)
    own = place.address(place.number) if place else {"title": presentation.title, "note": presentation.note}
    page: protocol.Page = {
        "lesson": "",
        "values": ({"present": "1"} if presentation.present else {}) | (own or {}),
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
    if place:
        put_in_place(page, place, language)
    else:
        caption(page, presentation.title, presentation.note, language)
    return translated(page, language)
