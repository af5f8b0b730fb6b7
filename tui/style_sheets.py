"""The app's style sheets. Each is split into tokens only once, which the warm process does ahead for every theme."""

from pathlib import Path

from textual.app import App
from textual.css import parse, tokenize
from textual.css.tokenizer import Token
from textual.screen import Screen
from textual.widget import Widget

PATHS = [Path(__file__).with_name("app.tcss"), *sorted(Path(__file__).parent.glob("*/*.tcss"))]
_tokens: dict[str, list[Token]] = {}


def _tokenize_once(css: str, source: tuple[str, str]) -> list[Token]:
    if css not in _tokens:
        _tokens[css] = list(tokenize.tokenize(css, source))
    return _tokens[css]


def read_ahead() -> None:
    for path in PATHS:
        _tokenize_once(path.read_text(encoding="utf-8"), (str(path), ""))
    for each in (App, Screen, Widget):
        _tokenize_once(each.DEFAULT_CSS, (each.__name__, "DEFAULT_CSS"))


parse.tokenize = _tokenize_once  # type: ignore[attr-defined, assignment]
