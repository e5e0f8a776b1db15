"""MCP servers whose tools plans may call."""

from typing import Annotated, Literal, Self
from urllib.parse import urlsplit
from uuid import UUID

from pydantic import AfterValidator, AwareDatetime, Field, StringConstraints, model_validator

from surehand.contracts.base import JsonObject, Text, Wire
from surehand.contracts.errors import Failure
from surehand.contracts.json_values import Storable
from surehand.contracts.problems import Refused
from surehand.contracts.written import Written

MOST_TOOLS = 200
MOST_DEVICE_SERVERS = 10
MOST_DESCRIPTION_CHARS = 1000


def _private_address(url: str) -> str:
    parts = urlsplit(url)
    on_loopback = parts.scheme == "http" and parts.hostname in ("localhost", "127.0.0.1", "::1")
    if not (parts.hostname and (parts.scheme == "https" or on_loopback)) or parts.port == 0:
        raise Refused(Text(en="must begin with https://, or be on localhost", zh="必须以 https:// 开头，或位于本机"))
    if "@" in parts.netloc:
        raise Refused(Text(en="must not hold a password; use a header", zh="不能包含密码，请改用请求头"))
    return url


ServerName = Annotated[str, StringConstraints(to_lower=True, pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,31}$")]
ServerUrl = Annotated[str, Field(pattern=r"^[!-~]+$", max_length=2000), AfterValidator(_private_address)]
Word = Annotated[str, Field(max_length=4096), Storable]
Headers = Annotated[
    dict[
        Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,100}$")],
        Annotated[str, Field(pattern=r"^[!-~]([ -~]*[!-~])?$", max_length=8192)],
    ],
    Field(max_length=20),
]
# A counted `\w` compiles every letter of Unicode once for each count, which costs megabytes in each process.
VariableName = Annotated[str, Field(pattern=r"^[A-Za-z_][A-Za-z0-9_]{0,99}$")]
Variables = Annotated[dict[VariableName, Word], Field(max_length=50)]


class McpProgram(Written):
    command: Annotated[Word, Field(min_length=1)]
    """The program, which is started without a shell."""
    args: list[Word] = Field(default=[], max_length=100)
    env: Variables = Field(default={}, repr=False)
    """Beyond these, it inherits only such variables as PATH and the home folder."""


class McpAddress(Wire):
    url: ServerUrl
    """Of a streamable HTTP endpoint."""
    headers: Headers = Field(default={}, repr=False)


class McpServerInput(Wire):
    name: ServerName
    """Its tools become `mcp.NAME.TOOL`."""
    http: McpAddress | None = None
    stdio: McpProgram | None = None
    """Runs on the server, if the server's settings allow that."""

    @model_validator(mode="after")
    def _has_one_transport(self) -> Self:
        if (self.http is None) == (self.stdio is None):
            raise Refused(Text(en="needs either an address or a command", zh="需要地址或命令，且只能有其一"))
        return self


class McpSecretsInput(Wire):
    """The address and the command never change, so a stored secret cannot be sent elsewhere."""

    secrets: Variables | Headers = Field(repr=False)
    """All the headers, or all the variables, in place of those stored."""


class McpTool(Wire):
    name: Annotated[str, Field(min_length=1, max_length=200), Storable]
    description: Annotated[str, Field(max_length=MOST_DESCRIPTION_CHARS), Storable]
    """Written by the MCP server, and so not to be trusted."""
    params_schema: JsonObject
    fingerprint: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
    """Of all that the MCP server says about it, uncut."""


class McpToolView(Wire):
    capability: str
    version: int
    name: str
    description: str
    """Written by the MCP server. Show it as text."""
    params_schema: JsonObject
    enabled: bool
    changed_at: AwareDatetime | None
    """Set if it is disabled because it changed after it had been enabled."""


class McpServerView(Wire):
    id: UUID
    name: str
    transport: Literal["http", "stdio"]
    url: str | None
    command: list[str] | None
    """None for a device's, which only its settings hold."""
    secret_names: list[str]
    """Of its headers or variables. Their values are never shown."""
    device_id: UUID | None
    device: str | None
    """The device whose settings name it. Such a server cannot be changed here, but its tools are enabled here."""
    trouble: Failure | None
    """Why its device could not list its tools."""
    listed_at: AwareDatetime
    tools: list[McpToolView]


class SwitchMcpToolsInput(Wire):
    enabled: bool
    versions: dict[Annotated[str, Field(max_length=200), Storable], int] = Field(max_length=MOST_TOOLS)
    """By capability, as the admin saw them. A tool that has changed since is not enabled."""


class DeviceMcpServer(Wire):
    tools: list[McpTool] = Field(default=[], max_length=MOST_TOOLS)
    trouble: Failure | None = None


class DeviceMcpInput(Wire):
    servers: dict[ServerName, DeviceMcpServer] = Field(max_length=MOST_DEVICE_SERVERS)


class PinnedTool(Wire):
    capability: str
    version: int
    server: str
    tool: McpTool


class PinnedTools(Wire):
    tools: list[PinnedTool]
