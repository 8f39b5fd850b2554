"""$CHURN_DATABASE_URL. Only this module reads it, so dbt never sees the password."""

import os
import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import parse_qsl, unquote, unquote_plus

from churn_ml.errors import ChurnError

VARIABLE = "CHURN_DATABASE_URL"
EXAMPLE = "postgresql://user:password@host:5432/database"
EXTRAS = {
    "postgresql": "postgres",
    "postgres": "postgres",
    "snowflake": "snowflake",
    "bigquery": "bigquery",
}
SECRET_OPTION = r"(?i)[?&]\w*(?:pass|token|secret|key)\w*=([^&]+)"
# Where a password breaks this form, a driver would take part of it for a host, and print it.
WELL_FORMED = r"""(?x)
    \w+://
    (?P<login> [^@/?\#\s]* @ )?
    (?P<host> (\[[^@\]\s]+\] | [^@/?\#:,\[\]\s]*) (:\d+)? ,? )*+
    (?P<rest> [/?] [^@\#\s]* )?
"""


@dataclass(frozen=True)
class Address:
    url: str = field(repr=False)

    @classmethod
    def from_environment(cls) -> Self:
        address = cls(os.environ.get(VARIABLE, "").strip())
        if not address.url:
            raise ChurnError(f"${VARIABLE} is not set. Set it to a URL such as {EXAMPLE}.")
        if address.scheme not in EXTRAS:
            raise ChurnError(
                f"${VARIABLE} must start with postgresql://, snowflake:// or bigquery://, "
                f"as in {EXAMPLE}."
            )
        if not re.fullmatch(WELL_FORMED, address.url) or re.search(
            r"%(?![\dA-Fa-f]{2})", address.url
        ):
            raise ChurnError(
                f"${VARIABLE} is not of the form {EXAMPLE}. In a name or password, write "
                "@ as %40, / as %2F, ? as %3F, # as %23, % as %25 and a space as %20."
            )
        return address

    @property
    def scheme(self) -> str:
        return self.url.partition("://")[0]

    @property
    def extra(self) -> str:
        """The extra that installs its driver, and the module here that uses it."""
        return EXTRAS[self.scheme]

    @property
    def location(self) -> str:
        """All that follows the scheme."""
        return self.url.partition("://")[2]

    @property
    def options(self) -> dict[str, str]:
        return dict(parse_qsl(self.url.partition("?")[2]))

    def redacted(self, text: str) -> str:
        written = re.findall(r"^[^:@]*:([^@]+)@", self.location)
        written += re.findall(SECRET_OPTION, self.location)
        secrets = {spell(one) for one in written for spell in (str, unquote, unquote_plus)}
        for secret in sorted(secrets, key=len, reverse=True):
            text = text.replace(secret, "***")
        return text
