"""Sorts Reddit's failures into "try later" and "never"."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

import prawcore
from praw.exceptions import RedditAPIException

from bot.usecases.platform import TooSoonError, UnavailableError, UndeliverableError

_WAIT = re.compile(r"(\d+) (millisecond|second|minute|hour)")
_SECONDS_IN = {"millisecond": 0.001, "second": 1, "minute": 60, "hour": 3600}
_USUAL_WAIT_SECONDS = 60


class NoAccessError(UnavailableError):
    """Reddit turns the account away. Access may come back, so its answers are still owed."""


class ForbiddenError(UndeliverableError):
    """A 403, which may concern one place or the whole account."""


class NoBlindRetries(prawcore.Requestor):
    """Stops praw from sending a request again after a 5xx or a dropped connection.

    A write may have gone through all the same, and a read's retry must count against the quota.
    """

    def request(self, *args: Any, **kwargs: Any) -> Any:
        try:
            response = super().request(*args, **kwargs)
        except prawcore.RequestException as error:
            raise UnavailableError from error.original_exception
        if response.status_code >= 500 or response.status_code == HTTPStatus.REQUEST_TIMEOUT:
            raise UnavailableError from prawcore.ServerError(response)
        return response


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except RedditAPIException as error:
        refusal = error.items[0]
        if refusal.error_type == "RATELIMIT":
            raise TooSoonError(wait_in(refusal.message or "")) from error
        raise UndeliverableError(f"Reddit answered {refusal.error_type}") from error
    except prawcore.OAuthException as error:
        raise NoAccessError from error
    except prawcore.BadJSON as error:
        raise UnavailableError from error
    except prawcore.ResponseException as error:
        raise _meaning_of(error.response) from error


def wait_in(message: str) -> float:
    """Reddit rounds down, so "9 minutes" may be nearly ten."""
    wait = _WAIT.search(message)
    return (int(wait[1]) + 1) * _SECONDS_IN[wait[2]] if wait else _USUAL_WAIT_SECONDS


def _meaning_of(response: Any) -> Exception:
    match response.status_code:
        case HTTPStatus.TOO_MANY_REQUESTS:
            wait = response.headers.get("retry-after") or response.headers.get("x-ratelimit-reset")
            return TooSoonError(float(wait or 1))
        case HTTPStatus.UNAUTHORIZED:
            return NoAccessError()
        case HTTPStatus.FORBIDDEN:
            return ForbiddenError("Reddit answered 403")
        case status:
            return UndeliverableError(f"Reddit answered {status}")
