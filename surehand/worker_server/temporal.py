"""Reaching Temporal, as the server worker and as the gateway."""

import asyncio
import functools
import itertools
import logging
import os
import re
import ssl
from collections.abc import Sequence
from pathlib import Path

import grpc
from structlog import get_logger
from temporalio.api.enums.v1 import IndexedValueType
from temporalio.api.operatorservice.v1 import AddSearchAttributesRequest, ListSearchAttributesRequest
from temporalio.api.workflowservice.v1 import DescribeNamespaceRequest
from temporalio.client import Client, TLSConfig
from temporalio.contrib.pydantic import pydantic_data_converter
from temporalio.runtime import LogForwardingConfig, LoggingConfig, Runtime, TelemetryConfig
from temporalio.service import RPCError, RPCStatusCode

from surehand.contracts.base import Text
from surehand.contracts.errors.deploying import TemporalNotSet, TemporalUnusable
from surehand.contracts.errors.devices import CertificateUnusable
from surehand.contracts.orchestration import DEVICE_ATTRIBUTE, OWNER_ATTRIBUTE
from surehand.settings.temporal import TemporalSettings

log = get_logger()

# What waiting will not mend. The SDK tells these apart only in the words of its TLS and gRPC libraries.
_WRONG = (
    (
        r"NotValidForName|not valid for name",
        Text(en="its certificate is for another name", zh="其证书属于其他名称"),
        "temporal.server_name",
    ),
    (
        r"InvalidCertificate|invalid peer certificate",
        Text(en="its certificate is not trusted, or has expired", zh="其证书不受信任或已过期"),
        "temporal.authority",
    ),
    (
        r"CertificateRequired|BadCertificate|UnknownCA|CertificateExpired|CertificateUnknown|DecryptError",
        Text(en="it wants a client certificate that it trusts", zh="它要求提供其信任的客户端证书"),
        "temporal.certificate",
    ),
    (r"InvalidContentType", Text(en="it does not speak TLS", zh="它不使用 TLS"), "temporal.tls"),
    (
        r"UNAUTHENTICATED|Unauthenticated|PERMISSION_DENIED|PermissionDenied",
        Text(en="it refused the credentials", zh="它拒绝了所提供的凭据"),
        "temporal.api_key, temporal.certificate, temporal.namespace",
    ),
)


async def connect(settings: TemporalSettings) -> Client:
    """Wait until Temporal and its namespace answer."""
    if settings.address is None:
        raise TemporalNotSet()
    tls = _tls(settings) if settings.uses_tls else False
    attempts = itertools.count(1)
    while True:
        try:
            client = await Client.connect(
                settings.address,
                namespace=settings.namespace,
                api_key=settings.api_key.get_secret_value() if settings.api_key else None,
                tls=tls,
                data_converter=pydantic_data_converter,
                runtime=_runtime(),
            )
            await client.workflow_service.describe_namespace(DescribeNamespaceRequest(namespace=settings.namespace))
            await _register_attributes(client)
            return client
        except (RuntimeError, RPCError) as error:
            said = f"{error.status.name}: {error}" if isinstance(error, RPCError) else str(error)
            for sign, cause, to_check in _WRONG:
                if re.search(sign, said):
                    raise TemporalUnusable(address=settings.address, cause=cause, settings=to_check) from None
            if next(attempts) % 100 == 30:
                log.warning("temporal.unreachable", address=settings.address, tls=settings.uses_tls, cause=said)
            await asyncio.sleep(0.1)


def channel_to(settings: TemporalSettings, options: Sequence[tuple[str, int | str]]) -> grpc.aio.Channel:
    """The gateway's connection. It trusts and shows the same certificates as the worker's."""
    if not settings.uses_tls:
        return grpc.aio.insecure_channel(str(settings.address), options)
    tls = _tls(settings)
    # By itself, gRPC trusts a list of its own and not the system's.
    systems = "".join(map(ssl.DER_cert_to_PEM_cert, ssl.create_default_context().get_ca_certs(binary_form=True)))
    trusted = tls.server_root_ca_cert or systems.encode() or None
    credentials = grpc.ssl_channel_credentials(trusted, tls.client_private_key, tls.client_cert)
    name = [("grpc.ssl_target_name_override", tls.domain)] if tls.domain else []
    return grpc.aio.secure_channel(str(settings.address), credentials, [*options, *name])


def _tls(settings: TemporalSettings) -> TLSConfig:
    check = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        if path := settings.authority:
            check.load_verify_locations(path.expanduser())
        if (path := settings.certificate) and settings.key:
            check.load_cert_chain(path.expanduser(), settings.key.expanduser(), password="")
    except OSError as error:
        raise CertificateUnusable(path=path, cause=error.strerror) from None
    return TLSConfig(
        server_root_ca_cert=_pem(settings.authority),
        domain=settings.server_name,
        client_cert=_pem(settings.certificate),
        client_private_key=_pem(settings.key),
    )


def _pem(path: Path | None) -> bytes | None:
    return path.expanduser().read_bytes().removeprefix(b"\xef\xbb\xbf") if path else None


@functools.cache
def _runtime() -> Runtime:
    """Its warnings go through our log, and so have its format."""
    # It feeds one Python thread, and more threads of its own only wake each other.
    os.environ.setdefault("TOKIO_WORKER_THREADS", "1")
    forwarded = LogForwardingConfig(logging.getLogger("temporalio.core"))
    return Runtime(telemetry=TelemetryConfig(logging=LoggingConfig(LoggingConfig.default.filter, forwarded)))


async def _register_attributes(client: Client) -> None:
    """Operators search runs by these. Where this account may not add them, they must have been added for it."""
    operator, namespace = client.operator_service, client.namespace
    try:
        known = await operator.list_search_attributes(ListSearchAttributesRequest(namespace=namespace))
        if missing := {DEVICE_ATTRIBUTE, OWNER_ATTRIBUTE} - set(known.custom_attributes):
            keywords = dict.fromkeys(missing, IndexedValueType.INDEXED_VALUE_TYPE_KEYWORD)
            await operator.add_search_attributes(
                AddSearchAttributesRequest(namespace=namespace, search_attributes=keywords)
            )
    except RPCError as error:
        if error.status not in (RPCStatusCode.PERMISSION_DENIED, RPCStatusCode.UNIMPLEMENTED):
            raise
        log.warning("temporal.search_attributes_unchecked", needed=[DEVICE_ATTRIBUTE, OWNER_ATTRIBUTE])
