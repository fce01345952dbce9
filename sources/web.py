"""Requests that keep to each service's pace, are tried again when that may help, and are limited in size and time."""

import os
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import TypeVar

import httpx

from paperatlas.sources.cache import DAY, Cache
from paperatlas.sources.refusals import refusal
from paperatlas.sources.services import SERVICES, Request, Service, Temporary, Unavailable

MOST_MIB = 100
#: In seconds: how long a service may be silent, how long one download may take, and the longest wait that is sat out.
SILENCE, LONGEST_DOWNLOAD, LONGEST_WAIT = 30.0, 600, 300
#: The seconds to wait after each failed try but the last, unless the service names its own.
_BACKOFF = (2, 6)
#: After so many requests in a row that failed every try, a service is left alone for the rest of the run.
_MOST_FAILURES = 4

_T = TypeVar("_T")


class Web:
    """Makes one request at a time."""

    def __init__(self, cache: Cache) -> None:
        self.cache = cache
        agent = f"paperatlas/{version('paperatlas')} (httpx/{httpx.__version__})"
        self._client = httpx.Client(headers={"User-Agent": agent}, timeout=SILENCE, follow_redirects=True)
        #: By each service's name: when it may next be asked, its failures in a row, and why it is left alone.
        self._ready_at = {service.name: time.monotonic() - cache.idle_seconds() + service.pause for service in SERVICES}
        self._failures: Counter[str] = Counter()
        self._given_up: dict[str, str] = {}

    def close(self) -> None:
        self._client.close()

    def fetch(self, request: Request, parse: Callable[[bytes], _T], fresh_for: float = DAY) -> _T:
        """The parsed answer, from the cache if that is at most `fresh_for` seconds old.

        `parse` raises `Unavailable` for an answer that is not what was asked for, which then is not cached.
        """
        if (cached := self.cache.read(request, fresh_for)) is not None:
            with suppress(Unavailable):
                return parse(cached)
        name = request.service.name
        if name in self._given_up:
            raise Unavailable(self._given_up[name])
        for backoff in (*_BACKOFF, 0):
            try:
                data = self._download(request)
                parsed = parse(data)
            except Temporary as error:
                cause = str(error)
                self._hold_back(request.service, backoff)
            else:
                self._failures[name] = 0
                self.cache.write(request, data)
                return parsed
        self._failures[name] += 1
        if self._failures[name] >= _MOST_FAILURES:
            self._given_up[name] = cause
        raise Unavailable(cause)

    def _hold_back(self, service: Service, seconds: float) -> None:
        self._ready_at[service.name] = max(self._ready_at[service.name], time.monotonic() + seconds)

    def _download(self, request: Request) -> bytes:
        service = request.service
        time.sleep(max(0, self._ready_at[service.name] - time.monotonic()))
        try:
            with self._client.stream("GET", request.url, headers=_headers(request)) as response:
                self._heed_retry_after(service, response)
                data = _content(service, response)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            raise Temporary(f"cannot reach {service.name} at {service.address}: {error}") from error
        except httpx.TimeoutException as error:
            raise Temporary(f"{service.name} timed out: it sent nothing for {SILENCE:g} s") from error
        except (httpx.NetworkError, httpx.RemoteProtocolError, httpx.DecodingError) as error:
            raise Temporary(f"the download from {service.name} was cut off") from error
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise Unavailable(f"the request to {service.name} failed: {error}") from error
        finally:
            self._hold_back(service, service.pause)
        if response.status_code != httpx.codes.OK:
            raise refusal(service, response.status_code, data)
        return data

    def _heed_retry_after(self, service: Service, response: httpx.Response) -> None:
        seconds = _seconds_in(response.headers.get("Retry-After", "")) if response.is_error else 0
        if seconds > LONGEST_WAIT:
            self._given_up[service.name] = f"{service.name} asks for a wait of {seconds / 60:,.0f} minutes; try later"
            raise Unavailable(self._given_up[service.name])
        self._hold_back(service, seconds)


def _headers(request: Request) -> dict[str, str]:
    headers = {"Accept": request.accept}
    variable = request.service.token_variable
    if variable and (token := os.environ.get(variable, "").strip().removeprefix("Bearer ")):
        if not (token.isascii() and token.isprintable()):
            raise Unavailable(f"{variable} does not hold a token")
        headers["Authorization"] = f"Bearer {token}"
    return headers


def _content(service: Service, response: httpx.Response) -> bytes:
    deadline = time.monotonic() + LONGEST_DOWNLOAD
    announced = int(response.headers.get("Content-Length", 0))
    data = bytearray()
    for chunk in response.iter_bytes():
        data += chunk
        if max(announced, len(data)) > MOST_MIB << 20:
            raise Unavailable(f"the file at {service.name} is larger than the limit of {MOST_MIB} MiB")
        if time.monotonic() > deadline:
            raise Unavailable(f"the download from {service.name} ran past the limit of {LONGEST_DOWNLOAD} s")
    return bytes(data)


def _seconds_in(retry_after: str) -> float:
    """The header is a number of seconds or a date. Anything else asks for no wait."""
    if retry_after.isdecimal():
        return float(retry_after)
    try:
        date = parsedate_to_datetime(retry_after)
    except ValueError:
        return 0
    return (date.replace(tzinfo=date.tzinfo or UTC) - datetime.now(UTC)).total_seconds()
