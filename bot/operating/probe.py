"""For a container's health check: prints /healthz, and exits with 1 unless all is well."""

import sys
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from bot.settings import Address, load_settings


def read_health(address: Address) -> tuple[int, str]:
    """The status and the page, or 0 and why there is none."""
    try:
        with closing(HTTPConnection(*address.from_here, timeout=5)) as connection:
            connection.request("GET", "/healthz")
            response = connection.getresponse()
            return response.status, response.read().decode(errors="replace")
    except (OSError, HTTPException) as error:
        return 0, f"No answer on {address}: {error}\n"


if __name__ == "__main__":
    if not (address := load_settings().address):
        sys.exit("The bot has no port. Set WORDNIGHT_LISTEN.")
    status, page = read_health(address)
    print(page, end="")
    sys.exit(status != 200)
