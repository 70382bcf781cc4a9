"""The log as Markdown or HTML. Whatever it says stays text."""

import re
from collections.abc import Iterable
from html import escape
from pathlib import Path

from tracker.engine.log import Entry
from tracker.engine.modifiers import explain
from tracker.files.atomic import write_atomically

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]|(?<=\d)[.)](?= )|:(?=//)")
_STYLE = (
    "body{font:16px/1.45 system-ui,sans-serif;max-width:48em;margin:2em auto;padding:0 1em;color:#1c222b}"
    "p{margin:.2em 0}.detail{margin-left:1.5em}.detail,small{color:#56606f}"
    ".good{color:#1a7340}.warning{color:#8f5c00}.bad{color:#b5321f}"
)


def _parts(entry: Entry) -> str:
    return explain(entry.parts) if len(entry.parts) > 1 else ""


def _literal(text: str) -> str:
    return _MARKUP.sub(lambda found: f"\\{found[0]}", " ".join(text.split()))


def as_markdown(title: str, entries: Iterable[Entry]) -> str:
    lines, in_list = [f"# {_literal(title)}", ""], False
    for entry in entries:
        text = _literal(str(entry)) + (f" *{_literal(parts)}*" if (parts := _parts(entry)) else "")
        if entry.tone == "heading":
            lines += ["", f"## {text}", ""] if lines[-1] else [f"## {text}", ""]
            in_list = False
        elif entry.tone == "detail" and in_list:
            lines.append(f"  - {text}")
        else:
            lines.append(f"- {text}")
            in_list = entry.tone != "detail"
    return "\n".join(lines).rstrip() + "\n"


def as_html(title: str, entries: Iterable[Entry]) -> str:
    lines = ["<!DOCTYPE html>", '<html lang="en">', '<meta charset="utf-8">', f"<title>{escape(title)}</title>"]
    lines += [f"<style>{_STYLE}</style>", f"<h1>{escape(title)}</h1>"]
    for entry in entries:
        text = escape(str(entry)) + (f" <small>{escape(parts)}</small>" if (parts := _parts(entry)) else "")
        lines.append(f"<h2>{text}</h2>" if entry.tone == "heading" else f'<p class="{entry.tone}">{text}</p>')
    return "\n".join(lines) + "\n</html>\n"


def export_log(path: Path, title: str, entries: Iterable[Entry]) -> None:
    """HTML if the file is named so, and otherwise Markdown."""
    render = as_html if path.suffix.lower() in (".html", ".htm") else as_markdown
    write_atomically(path, render(title, entries).encode(errors="replace"))
