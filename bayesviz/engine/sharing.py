"""The contents of the Share dialog: a link's public URL, a list of what it holds, and its QR code.

A caption is a slide's title and note. The messages call a slide a scene.
"""

from ipaddress import ip_address
from urllib.parse import urlsplit

import segno

from bayesviz.engine.link import MAX_QUERY_BYTES, Link, Presentation
from bayesviz.engine.urls import LECTURE, join_url, split_url
from bayesviz.errors import InputError
from bayesviz.frontend import protocol
from bayesviz.kit.data_source import fingerprint_of
from bayesviz.kit.formulas import typeset_for
from bayesviz.kit.settings import Query, Settings
from bayesviz.language.messages import say

MAX_QR_BYTES = 600  # A denser QR code cannot be scanned from a seat in the hall.
SPARE_LINK_BYTES = 300  # A slide's note leaves this much free, so that the recipient can still change settings.
CLOUD_IFRAME_PATH = "/~/+"  # Streamlit Community Cloud serves the app under this path, in an iframe.


def _public_url(browser_url: str, link: Link | None, caption: Query) -> str:
    """Return the URL to share. A slide of a lecture is shared as its lesson, with its title and note in `caption`."""
    path, language_query = split_url(browser_url)  # The browser sends its URL with only the language in the query.
    root = path.replace(CLOUD_IFRAME_PATH, "", 1).rstrip("/").rpartition("/")[0]
    slug, query = (link.lesson.slug, link.for_sharing().query) if link else (LECTURE, {"present": "1"})
    return join_url(f"{root}/{slug}", {**query, **caption, **language_query})


def _is_local(url: str) -> bool:
    host = ""
    try:
        host = urlsplit(url).hostname or ""
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def _setting_lines(settings: Settings) -> list[str]:
    return typeset_for(settings, settings.in_words())


def _settings_in_words(link: Link) -> list[str]:
    """List everything that the link tells its recipient, including the settings of a result pinned for comparison."""
    pinned = _setting_lines(link.pinned) if link.pinned else []
    return [*_setting_lines(link.settings), *(say("Pinned: {setting}", setting=line) for line in pinned)]


def _fit_caption(browser_url: str, link: Link | None, caption: Query, max_length: int) -> Query:
    """Return as much of a slide's caption as fits into the URL. The note is dropped before the title."""
    for kept in caption, {name: text for name, text in caption.items() if name != "note"}:
        if len(_public_url(browser_url, link, kept)) <= max_length:
            return kept
    return {}


def _qr_code(browser_url: str, link: Link | None, caption: Query) -> tuple[str, str]:
    """Return a QR code and a remark on it. A long caption is left out, since the audience sees it on the slide."""
    kept = _fit_caption(browser_url, link, caption, MAX_QR_BYTES) if link else caption
    url = _public_url(browser_url, link, kept)
    if len(url) > MAX_QR_BYTES:
        return "", say(
            "At {size:,} bytes this link is too long for a QR code that scans from a seat. Copy it instead.",
            size=len(_public_url(browser_url, link, caption)),
        )
    code = segno.make_qr(url, error="l").png_data_uri(scale=12, border=4)
    if kept == caption:
        return code, ""
    return code, say("So that it scans from a seat, the QR code leaves out words of the scene. The link has them.")


def share(browser_url: str, link: Link | None, title: str = "", note: str = "") -> protocol.ShareResult:
    """Describe what is shared. `link` is None for a slide of text alone. A caption is included while presenting."""
    presented = not link or link.presentation.present
    full_caption = {name: text for name, text in (("title", title), ("note", note)) if text and presented}
    caption = _fit_caption(browser_url, link, full_caption, MAX_QUERY_BYTES - SPARE_LINK_BYTES)
    if not link and not caption:
        raise InputError(say("This scene has no words that a link can hold. Write some, or shorten its note."))
    url, remarks = _public_url(browser_url, link, caption), []
    if caption != full_caption:
        remarks.append(say("The link has no room for all the words of the scene, and holds only what is listed here."))
    if _is_local(url):
        remarks.append(
            say(
                "This address is localhost, which phones cannot reach. Add “--host 0.0.0.0” to the command that starts "
                "the app, and open it by the address that it prints for phones, or deploy it."
            )
        )
    if link and any(map(fingerprint_of, link.all_settings)):
        remarks.append(
            say("Of your file, the link holds only what is listed here. Whoever opens it is asked for the file.")
        )
    code, qr_remark = _qr_code(browser_url, link, caption)
    return {
        "url": url,
        "qr_code": code,
        "remarks": [*remarks, qr_remark] if qr_remark else remarks,
        "contents": [*Presentation(caption).in_words(), *(_settings_in_words(link) if link else [])],
        "figure_disclosure": link.privacy_notice(say("a saved figure")) if link else "",
    }
