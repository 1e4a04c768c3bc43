"""Hand pictures to Typst as SVG, since the files that we pass it in memory must be text."""

from base64 import b64encode
from pathlib import Path

from docutils import nodes
from sphinx.util.images import get_image_size, guess_mimetype

_POINTS_IN_A_PIXEL = 0.75
_USUAL_HEIGHT = 360  # pixels


def as_svg(path: Path) -> bytes | None:
    """The picture as an SVG document, or None if it is of a kind that the PDF cannot hold."""
    kind = guess_mimetype(path)
    if kind == "image/svg+xml":
        return path.read_bytes()
    if kind not in ("image/png", "image/jpeg") or not (size := get_image_size(str(path))):
        return None
    box = f'width="{size[0]}" height="{size[1]}"'
    image = f'<image {box} href="data:{kind};base64,{b64encode(path.read_bytes()).decode()}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{image}</svg>'.encode()


def height_in_points(image: nodes.image, root: Path) -> float:
    """How tall a picture is drawn, or a usual height if its file does not say."""
    path = root / image["uri"]
    size = get_image_size(str(path)) if path.is_file() else None
    return (size[1] if size else _USUAL_HEIGHT) * _POINTS_IN_A_PIXEL
