"""Data for the page's scripts. scripts/page.js unpacks it."""

import gzip
import json
from base64 import b64encode


def packed(data: object) -> str:
    """Small, and made only of characters that mean nothing in HTML."""
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False, allow_nan=False)
    return b64encode(gzip.compress(text.encode(errors="replace"), 6, mtime=0)).decode()
