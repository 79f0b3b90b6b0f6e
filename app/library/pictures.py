"""Uploaded maps and photographs. Only their pixels are kept, so a photograph does not tell where it was taken."""

import threading
from dataclasses import dataclass
from io import BytesIO

from PIL import Image, ImageOps

from app.engine.errors import Refusal
from app.settings import MAX_PICTURE_BYTES, MAX_PICTURE_PIXELS

MEDIA_TYPE = "image/webp"
LONGEST_SIDE = 2600
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
# A JPEG is shrunk as it is read, so it may be larger. A WebP is held several times over.
_MOST_PIXELS = {"JPEG": MAX_PICTURE_PIXELS, "MPO": MAX_PICTURE_PIXELS, "WEBP": MAX_PICTURE_PIXELS // 4}
_LONGEST_UPLOAD = 20_000
# One at a time, so that many uploads at once need no more memory than one.
_decoding = threading.Lock()


@dataclass(frozen=True)
class Encoded:
    body: bytes
    pixels: tuple[int, int]


def encode(raw: bytes) -> Encoded:
    if len(raw) > MAX_PICTURE_BYTES:
        raise Refusal(f"That picture is too large. The limit is {MAX_PICTURE_BYTES // 2**20} MB.")
    try:
        with _decoding, Image.open(BytesIO(raw), formats=_FORMATS) as image:
            _check_size(image)
            if _is_our_own(raw, image):
                image.load()
                return Encoded(raw, image.size)
            return _encoded(image)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refusal(f"That picture has more than {MAX_PICTURE_PIXELS // 10**6} megapixels. Shrink it.") from None
    except Refusal:
        raise
    # Pillow tells of a damaged file in many ways.
    except Exception:
        raise Refusal("That is not a picture that can be read. Save it as JPEG, PNG or WebP, and try again.") from None


def _check_size(image: Image.Image) -> None:
    """From the header alone, before any pixel is unpacked."""
    most = _MOST_PIXELS.get(image.format or "", MAX_PICTURE_PIXELS // 2)
    if image.width * image.height > most or max(image.size) > _LONGEST_UPLOAD:
        limit = f"{most // 10**6} megapixels, and {_LONGEST_UPLOAD:,} pixels a side"
        raise Refusal(f"That picture is {image.width:,} by {image.height:,}. The limit for its format is {limit}.")


def _is_our_own(raw: bytes, image: Image.Image) -> bool:
    """One lossy frame and nothing else, as in an export. Encoding it again would only blur it."""
    bare = raw[8:16] == b"WEBPVP8 " and int.from_bytes(raw[16:20], "little") + 20 in (len(raw), len(raw) - 1)
    return bare and max(image.size) <= LONGEST_SIDE and len(raw) <= MAX_PICTURE_BYTES // 3


def _encoded(image: Image.Image) -> Encoded:
    shrink = min(1, LONGEST_SIDE / max(image.size))
    image.draft(None, (max(1, round(image.width * shrink)), max(1, round(image.height * shrink))))
    if image.mode.startswith("I"):
        image = image.point(lambda grey: grey / 256)
    if image.mode not in ("RGB", "RGBA"):
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    upright = ImageOps.exif_transpose(image)
    flat, out = Image.new("RGB", upright.size, "white"), BytesIO()
    flat.paste(upright, mask=upright if upright.mode == "RGBA" else None)
    flat.save(out, "WEBP", quality=82, method=2)
    return Encoded(out.getvalue(), flat.size)
