"""A link as visitors would type it, what it holds, and its QR code."""

from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

import segno

from bayesviz.engine.link import LONGEST_LINK, Link, Presentation
from bayesviz.engine.replies import LECTURE
from bayesviz.errors import InputError
from bayesviz.frontend import protocol
from bayesviz.kit.data_source import fingerprint_of
from bayesviz.kit.settings import Query, parse_query
from bayesviz.language.messages import say

LONGEST_CODE = 600  # bytes; a denser code cannot be scanned from a seat
ROOM = 300  # bytes that a note leaves free, so that whoever opens the link can still change it
CLOUD_FRAME = "/~/+"  # Community Cloud serves the app here, inside a frame of the public address


def public_address(page: str, link: Link | None, words: Query) -> str:
    """`page` is the address in the browser's frame, with any `lang`. A lecture's scene is shared as its lesson."""
    page, _, language = page.partition("?")
    words = {**words, **parse_query(language)}
    site = page.replace(CLOUD_FRAME, "", 1).rstrip("/").rpartition("/")[0]
    slug, query = (link.lesson.slug, link.portable().query) if link else (LECTURE, {"present": "1"})
    return f"{site}/{slug}?{urlencode({**query, **words}, errors='replace')}".removesuffix("?")


def _is_local(address: str) -> bool:
    host = ""
    try:
        host = urlsplit(address).hostname or ""
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def contents(link: Link) -> list[str]:
    """All that the link tells its reader, a line for each value."""
    pinned = link.pinned.spelled() if link.pinned else []
    return [*link.settings.spelled(), *(say("Pinned: {setting}", setting=line) for line in pinned)]


def _fitting(page: str, link: Link | None, words: Query, longest: int) -> Query:
    """As much of a scene's words as an address has room for. The note is the first to go."""
    for kept in words, {name: text for name, text in words.items() if name != "note"}:
        if len(public_address(page, link, kept)) <= longest:
            return kept
    return {}


def _code(page: str, link: Link | None, words: Query) -> tuple[str, str]:
    """A QR code and a remark on it. The picture is worth more to the hall than the words, which it can see."""
    kept = _fitting(page, link, words, LONGEST_CODE) if link else words
    address, remark = public_address(page, link, kept), ""
    if len(address) > LONGEST_CODE:
        return "", say(
            "At {size:,} bytes this link is too long for a QR code that scans from a seat. Copy it instead.",
            size=len(public_address(page, link, words)),
        )
    if kept != words:
        remark = say("So that it scans from a seat, the QR code leaves out words of the scene. The link has them.")
    return segno.make_qr(address, error="l").png_data_uri(scale=12, border=4), remark


def share(page: str, link: Link | None, title: str = "", note: str = "") -> protocol.Shared:
    """A scene of text alone has no link. The title and the note of any other go along while it is presented."""
    presented = not link or link.presentation.present
    written = {name: text for name, text in (("title", title), ("note", note)) if text and presented}
    words = _fitting(page, link, written, LONGEST_LINK - ROOM)
    if not link and not words:
        raise InputError(say("This scene has no words that a link can hold. Write some, or shorten its note."))
    address, remarks = public_address(page, link, words), []
    if words != written:
        remarks.append(say("The link has no room for all the words of the scene, and holds only what is listed here."))
    if _is_local(address):
        remarks.append(
            say(
                "This address is localhost, which phones cannot reach. Add “--host 0.0.0.0” to the command that starts "
                "the app, and open it by the address that it prints for phones, or deploy it."
            )
        )
    if link and any(each and fingerprint_of(each) for each in (link.settings, link.pinned)):
        remarks.append(
            say("Of your file, the link holds only what is listed here. Whoever opens it is asked for the file.")
        )
    code, on_code = _code(page, link, words)
    return {
        "address": address,
        "code": code,
        "remarks": [*remarks, on_code] if on_code else remarks,
        "contents": [*Presentation(words).spelled(), *(contents(link) if link else [])],
        "figure": link.disclosure(say("a saved figure")) if link else "",
    }
