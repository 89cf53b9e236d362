"""A page that runs no script, loads nothing and cannot be framed."""

import base64
import hashlib
from collections.abc import Mapping
from html import escape

from decisis.features.oauth.messages import Answer

_STYLE = """
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
main { max-width: 32rem; margin: 10vh auto; padding: 0 1.25rem; overflow-wrap: anywhere; }
h1 { font-size: 1.4rem; line-height: 1.3; }
li { margin: .4rem 0; }
code { opacity: .75; font-size: .85em; }
label { display: block; margin: 1.25rem 0; font-weight: 600; }
select, input { display: block; box-sizing: border-box; width: 100%; margin-top: .3rem; padding: .5rem; }
select, input, button { font: inherit; font-weight: 400; }
button { margin: 0 .5rem .5rem 0; padding: .5rem 1.1rem; border: 1px solid #888; border-radius: .4rem; }
button.main { background: #1f4fd8; border-color: #1f4fd8; color: #fff; }
"""
_STYLE_HASH = base64.b64encode(hashlib.sha256(_STYLE.encode()).digest()).decode()


def page(title: str, markup: str, *, status: int = 200, form_action: str = "'none'") -> Answer:
    """`title` is text. Whatever `markup` holds of a user's text, the caller has escaped."""
    policy = (
        f"default-src 'none'; style-src 'sha256-{_STYLE_HASH}'; base-uri 'none'; "
        f"frame-ancestors 'none'; form-action {form_action}"
    )
    document = (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style>"
        f"<main><h1>{escape(title)}</h1>{markup}</main></html>"
    )
    headers = {
        "content-type": "text/html; charset=utf-8",
        "content-security-policy": policy,
        "referrer-policy": "no-referrer",
    }
    return Answer(status, document, headers)


def hidden_fields(fields: Mapping[str, str]) -> str:
    return "".join(
        f'<input type="hidden" name="{escape(name)}" value="{escape(value)}">'
        for name, value in fields.items()
    )
