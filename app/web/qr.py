"""A link as a QR code, for a phone across the table."""

import segno
from markupsafe import Markup


def qr_code(link: str, label: str) -> Markup:
    """Dark on white in either theme, since a camera may not read it reversed."""
    svg = segno.make(link, error="m", micro=False).svg_inline(
        omitsize=True, light="#fff", svgclass=None, lineclass=None
    )
    return Markup('<div class="qr" role="img" aria-label="QR code: {}">{}</div>').format(label, Markup(svg))
