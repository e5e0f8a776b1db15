"""Capabilities that move files between a page and the device."""

from dataclasses import replace
from typing import Any, Self

from pydantic import model_validator

from surehand.capabilities.browser_input import OnControl, on_page
from surehand.capabilities.browser_targets import Finding, PageAction, PageReport, PageTarget
from surehand.capabilities.declaration import Capability, Care, acting
from surehand.capabilities.files import FilePath
from surehand.capabilities.web_address import WebAddress
from surehand.contracts.base import JsonObject, Text
from surehand.contracts.paths import claims_workspace
from surehand.contracts.problems import one_of


class UploadParams(OnControl):
    file: FilePath
    """As `files.read` names it: in the workspace, or such as `Downloads/a.csv`."""


class DownloadParams(PageAction, Finding):
    target: PageTarget | None = None
    """The link or button that gives the file."""
    url: WebAddress | None = None
    """Or the file's own address."""
    save_as: FilePath | None = None
    """A new file. By default in the workspace, under the site's name for it, numbered if that is taken."""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        one_of(self, "target", "url")
        return self


class FileReport(PageReport):
    file: str | None = None
    """Its path, as a file step can name it."""
    size: int | None = None
    sha256: str | None = None


def _care_of_upload(params: JsonObject) -> Care:
    """What a site has been given cannot be taken back."""
    return Care.ORDINARY if claims_workspace(params.get("file")) else Care.GUARDED


_UPLOAD = acting(
    "browser.upload",
    UploadParams,
    FileReport,
    Text(en="Give the page a file from the device.", zh="将设备上的文件上传到网页。"),
    *on_page("Upload {file} to @", "将 {file} 上传到 @"),
)
UPLOAD = replace(_UPLOAD, care=_care_of_upload)
DOWNLOAD = acting(
    "browser.download",
    DownloadParams,
    FileReport,
    Text(en="Save a file from a site on the device.", zh="将网站上的文件下载到设备。"),
    *on_page("Download @", "下载 @"),
    ("Download {url}", "下载 {url}"),
)

CAPABILITIES: tuple[Capability[Any, Any], ...] = (UPLOAD, DOWNLOAD)
