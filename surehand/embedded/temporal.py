"""A private Temporal server on loopback, with its UI."""

import json
import os
from pathlib import Path

from ruamel.yaml import YAML

from surehand.contracts.orchestration import DEVICE_ATTRIBUTE, OWNER_ATTRIBUTE
from surehand.embedded.ports import LOOPBACK, get_local
from surehand.embedded.programs import TEMPORAL, fetch
from surehand.embedded.service import Service, basic_environment
from surehand.settings.embedded import EmbeddedSettings

DYNAMIC_CONFIG = Path(__file__).with_name("dynamicconfig.yaml")
SEARCH_ATTRIBUTES = (DEVICE_ATTRIBUTE, OWNER_ATTRIBUTE)


class Temporal(Service):
    def __init__(
        self, folder: Path, logs: Path, port: int, ui_port: int, programs: Path, namespace: str = "default"
    ) -> None:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        tuning = YAML(typ="safe").load(DYNAMIC_CONFIG)
        command: list[str | Path] = [
            programs / "temporal",
            "server",
            "start-dev",
            f"--ip={LOOPBACK}",
            f"--port={port}",
            f"--ui-port={ui_port}",
            f"--namespace={namespace}",
            # A relative name, because Temporal reads it as a URI, where `#`, `?` and `%` mean something.
            "--db-filename=temporal.db",
            "--sqlite-pragma=journal_mode=WAL",
            "--sqlite-pragma=synchronous=FULL",
            "--log-level=warn",
            *(f"--search-attribute={name}=Keyword" for name in SEARCH_ATTRIBUTES),
            # By default it keeps the state of over 100,000 workflows in memory, ended ones too.
            "--dynamic-config-value=history.hostLevelCacheMaxSize=2000",
            *(f"--dynamic-config-value={key}={json.dumps(entry['value'])}" for key, [entry] in tuning.items()),
        ]
        # It shares the machine, and Go's spare threads spin on cores that the others need.
        cores = max(1, (os.cpu_count() or 1) // 2)
        environment = {**basic_environment(), "HOME": str(folder), "GOMAXPROCS": str(cores)}
        super().__init__("temporal", logs, command, environment, folder=folder)
        self.address = f"{LOOPBACK}:{port}"
        self.ui_url = f"http://{LOOPBACK}:{ui_port}"
        self._namespace = namespace

    @classmethod
    async def install(
        cls, folder: Path, logs: Path, port: int, ui_port: int, settings: EmbeddedSettings, namespace: str = "default"
    ) -> "Temporal":
        programs = settings.temporal_bin or await fetch(TEMPORAL, settings)
        return cls(folder, logs, port, ui_port, programs.expanduser().absolute(), namespace)

    async def is_ready(self) -> bool:
        """The search attributes are registered last, and no run can start without them."""
        answer = await get_local(f"{self.ui_url}/api/v1/namespaces/{self._namespace}/search-attributes")
        return answer is not None and all(name in answer.text for name in SEARCH_ATTRIBUTES)
