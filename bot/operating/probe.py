"""For a container's health check: prints /healthz, and exits with 1 unless all is well."""

import sys
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from bot.settings import load_settings


def main() -> None:
    if not (address := load_settings().address):
        sys.exit("The bot has no port. Set WORDNIGHT_LISTEN.")
    try:
        with closing(HTTPConnection(*address.from_here, timeout=5)) as connection:
            connection.request("GET", "/healthz")
            response = connection.getresponse()
            print(response.read().decode(errors="replace"), end="")
    except (OSError, HTTPException) as error:
        sys.exit(f"No answer on {address}: {error}")
    sys.exit(response.status != 200)


if __name__ == "__main__":
    main()
