"""MediaWiki markup -> the prose of an article: no templates, tables, notes or pictures.

The patterns run in RE2 over many pages at once, so broken markup still takes linear time.
"""

import html
import re

import pyarrow as pa
import pyarrow.compute as pc

_NOT_PROSE = "ref math chem gallery imagemap timeline score source syntaxhighlight table"
_HIDDEN = "|".join(
    ["<!--.*?-->", "<ref[^<>]*/>", *(rf"<{name}\b.*?</{name}\s*>" for name in _NOT_PROSE.split())]
)
_INNERMOST_BRACES = r"\{\{[^{}]*\}\}|\{[^{}]*\}"  # Templates and tables.
_MAX_DEPTH = 40
_PLAIN = r"[^\[\]]"
_REWRITES = {
    # Pictures, whose captions may hold links; categories; other languages.
    rf"\[\[(?:(?i:file|image|category)|[a-z]{{2,3}}(?:-[a-z]+)*):"
    rf"(?:{_PLAIN}|\[\[{_PLAIN}*\]\]|\[{_PLAIN}*\])*\]\]": "",
    r"\[(?:\w+:)?//[^\s\]]*([^\]\n]*)\]": r"\1",
    r"(?i)<br[^<>]*>": " ",
    r"\[\[[^\[\]|]*\||\[\[|\]\]|''+|</?[a-zA-Z][^<>\n]*>|__[A-Z]+__": "",
    # What starts with a bar is a row of a table that a template opened.
    r"\n(?:[|!][^\n]*|[=*#:; ]+)": "\n",
    r"=+ *\n": "\n",
}
_NOWIKI = re.compile(r"<nowiki>([^<]*)</nowiki>")
_ESCAPES = {ord(mark): f"&#{ord(mark)};" for mark in "{}[]|!'=*:_"}


def _with_nowiki_escaped(page: str) -> str:
    """Marks in <nowiki> are text, and must not pair with others."""
    return _NOWIKI.sub(lambda literal: literal[1].translate(_ESCAPES), page)


def prose_of(pages: list[str]) -> list[str]:
    text = pa.array([f"\n{_with_nowiki_escaped(page)}\n" for page in pages], pa.large_string())
    text = pc.replace_substring_regex(text, f"(?si){_HIDDEN}", "")
    for _ in range(_MAX_DEPTH):
        text, before = pc.replace_substring_regex(text, _INNERMOST_BRACES, ""), text
        if text == before:
            break
    for pattern, replacement in _REWRITES.items():
        text = pc.replace_substring_regex(text, pattern, replacement)
    return list(map(html.unescape, text.to_pylist()))
