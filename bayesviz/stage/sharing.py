"""A link as visitors would type it, and its QR code."""

from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import segno

from bayesviz.lessons.hall import Link

LONGEST_CODE = 600  # bytes; a denser code cannot be scanned from a seat
CLOUD_FRAME = "/~/+"  # Community Cloud serves the app here, inside a frame of the public address


def public_address(page: str, link: Link) -> str:
    """`page` is the address of the page in the browser's frame. A lecture's scene is shared as its lesson."""
    site = page.replace(CLOUD_FRAME, "", 1).rstrip("/").rpartition("/")[0]
    return f"{site}/{link.portable().text}"


def _is_local(host: str) -> bool:
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def share(page: str, link: Link) -> dict[str, Any]:
    address, remarks = public_address(page, link), []
    if _is_local(urlsplit(address).hostname or ""):
        remarks.append(
            "This address is localhost, which phones cannot reach. Start the app with “bayesviz --host 0.0.0.0” "
            "and open it by this computer’s network address, or deploy it."
        )
    if link.settings.upload:
        remarks.append("Your file does not travel in the link. Whoever opens it is asked for the same file.")
    if len(address) > LONGEST_CODE:
        remarks.append(
            f"At {len(address):,} bytes this link is too long for a QR code that scans from a seat. Copy it instead."
        )
        return {"address": address, "remarks": remarks}
    code = segno.make_qr(address, error="l").png_data_uri(scale=12, border=3)
    return {"address": address, "remarks": remarks, "code": code}
