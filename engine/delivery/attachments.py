"""The images of a prompt. Each is copied as it is when the prompt is given, and the copy is what the agent gets."""

import io
import os
import stat
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, NamedTuple

from rostra.engine import limits
from rostra.engine.backends.base import Backend
from rostra.engine.context import Context
from rostra.engine.declaration.fields import arg
from rostra.engine.errors import NotFound, Refused, Usage
from rostra.engine.system.files import make_private_folder

_SUFFIXES = {"PNG": "png", "JPEG": "jpg", "MPO": "jpg", "GIF": "gif", "WEBP": "webp"}

Attach = Annotated[
    list[str], arg("An image to send with the prompt: PNG, JPEG, GIF or WebP.", kind="path", metavar="FILE")
]


class Image(NamedTuple):
    suffix: str
    data: bytes


def read_images(ctx: Context, backend: Backend, paths: Sequence[str]) -> list[Image]:
    """Read the images for a prompt. Refuse what is no image, and an agent that cannot be given one."""
    if paths and not backend.takes_images:
        message = f"Rostra cannot give {backend.name} an image. Name the file in the prompt, so that it can read it."
        raise Refused("images_unsupported", message, next_action="none")
    if len(paths) > limits.PROMPT_IMAGES:
        raise Usage("input_too_large", f"A prompt can have {limits.PROMPT_IMAGES} images at most.")
    # Otherwise a member could pass on a file that its sandbox keeps from it.
    own = os.path.join(os.path.realpath(ctx.caller.cwd), "") if ctx.caller else ""
    if outside := [path for path in paths if not path.startswith(own)]:
        raise Refused("image_outside_folder", f"A member can attach only an image in its own folder, not {outside[0]}.")
    return [read_image(path) for path in paths]


def read_image(path: str) -> Image:
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):
            raise Usage("not_an_image", f"{path} is not a file.")
        with open(os.open(path, os.O_RDONLY | os.O_NOFOLLOW), "rb") as file:
            data = file.read(limits.IMAGE_BYTES + 1)
    except OSError as error:
        raise NotFound("image_unreadable", f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > limits.IMAGE_BYTES:
        raise Usage("input_too_large", f"{path} is larger than the limit of {limits.IMAGE_BYTES >> 20} MiB.")
    return Image(_find_suffix(path, data), data)


def _find_suffix(path: str, data: bytes) -> str:
    """Return the suffix of an image's format. A damaged one is refused, since Codex would leave it out in silence."""
    import PIL.Image

    try:
        with PIL.Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP")) as image:
            image.load()
            return _SUFFIXES[image.format or ""]
    except PIL.UnidentifiedImageError:
        message = f"{path} is no PNG, JPEG, GIF or WebP image. Name other files in the prompt."
    except (OSError, SyntaxError, ValueError, PIL.Image.DecompressionBombError) as error:
        message = f"{path} cannot be read as an image: {error}"
    raise Usage("not_an_image", message)


def save_images(stem: str, images: Sequence[Image]) -> list[str]:
    """Write private copies whose paths begin with `stem`, and return those paths."""
    paths = [f"{stem}-{number}.{image.suffix}" for number, image in enumerate(images, 1)]
    for path, image in zip(paths, images, strict=True):
        make_private_folder(os.path.dirname(path))
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
            file.write(image.data)
    return paths


def delete_images(paths: Sequence[str]) -> None:
    for path in paths:
        with suppress(FileNotFoundError):
            os.unlink(path)
