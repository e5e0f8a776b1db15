"""Every error leaves in one shape: a stable code, a sentence and a correlation id."""

from contextlib import suppress

from fastapi import FastAPI, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from structlog import get_logger

from surehand.api.dependencies import parts_of
from surehand.contracts.base import language_of
from surehand.contracts.console import ErrorBody, ErrorResponse
from surehand.contracts.errors import SurehandError
from surehand.contracts.errors.access import (
    InternalError,
    MethodNotAllowed,
    NotFound,
    NotSignedIn,
    ServerBusy,
    ServiceUnavailable,
)
from surehand.contracts.errors.devices import DeviceNotRecognised
from surehand.contracts.errors.runs import PlanInvalid
from surehand.contracts.errors.traffic import OverLimit
from surehand.contracts.json_values import made_storable
from surehand.contracts.limits import MINUTE
from surehand.contracts.problems import MOST_SHOWN, InvalidInput, problem, problems_from
from surehand.services import audit, telemetry
from surehand.services.store import is_outage

log = get_logger()


def handle_failures(app: FastAPI) -> None:
    for kind in (SurehandError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, respond)


async def respond(request: HTTPConnection, raised: Exception) -> Response:
    body, status = await noted(request, raised)
    headers = {"Retry-After": str(_retry_after_s(raised))} if status == 429 else None
    return Response(ErrorResponse(error=body).model_dump_json(), status, headers, "application/json")


def _retry_after_s(error: Exception) -> int:
    match error:
        case OverLimit():
            return error.retry_after_s
        case SurehandError(values={"minutes": int(minutes)}):
            return minutes * MINUTE
    return MINUTE


async def noted(request: HTTPConnection, raised: Exception) -> tuple[ErrorBody, int]:
    """Log it, audit it if it is a refusal, and give what the caller may be told, with its status."""
    error = _as_surehand_error(raised)
    correlation_id = telemetry.failed(error.code)
    route = getattr(request.scope.get("route"), "name", None)
    if isinstance(error, InternalError):
        log.error("request.crashed", route=route, correlation_id=correlation_id, exc_info=raised)
    else:
        log.info("request.refused", route=route, code=error.code, correlation_id=correlation_id)
    if isinstance(error, NotSignedIn | DeviceNotRecognised):
        # A credential that has ended must not go on using up its owner's share.
        request.state.party = None
    if error.status in (403, 404) and request.scope.get("method", "GET") != "GET":
        await _audit_refusal(request, route, error, correlation_id)

    message = error.message.say(language_of(request.headers.get("accept-language")))
    body = ErrorBody(
        code=error.code, message=made_storable(message), correlation_id=correlation_id, details=error.details()
    )
    return body, error.status


async def _audit_refusal(request: HTTPConnection, route: str | None, error: SurehandError, correlation_id: str) -> None:
    # The request's own transaction was rolled back. The refusal stands even if it cannot be recorded.
    if actor_id := getattr(request.state, "actor_id", None):
        with suppress(Exception):
            async with (await parts_of(request)).store.transaction() as tx:
                audit.record(
                    tx, "request.refused", actor_id, None, route=route, code=error.code, correlation_id=correlation_id
                )


def _as_surehand_error(raised: Exception) -> SurehandError:
    match raised:
        case SurehandError():
            return raised
        case RequestValidationError():
            return _invalid_request(raised)
        case HTTPException(status_code=404):
            return NotFound()
        case HTTPException(status_code=405):
            return MethodNotAllowed()
        case HTTPException(__cause__=SurehandError() as cause):
            return cause
        case HTTPException():
            return InvalidInput([problem(["body"], "cannot be read as JSON", "无法按 JSON 读取")])
        case PoolTimeout():
            return ServerBusy()
    return ServiceUnavailable() if is_outage(raised) else InternalError()


def _invalid_request(raised: RequestValidationError) -> InvalidInput:
    errors = raised.errors()[:MOST_SHOWN]
    if all(error["loc"][:2] == ("body", "plan") and len(error["loc"]) > 2 for error in errors):
        return PlanInvalid(problems_from({**error, "loc": error["loc"][2:]} for error in errors))
    whole_body = [error["type"] == "json_invalid" or len(error["loc"]) == 1 for error in errors]
    places = (error["loc"][:1] if whole else error["loc"][1:] for error, whole in zip(errors, whole_body, strict=True))
    return InvalidInput(problems_from({**error, "loc": place} for error, place in zip(errors, places, strict=True)))
