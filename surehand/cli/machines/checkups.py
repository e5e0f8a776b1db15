"""What `surehand doctor` looks at."""

from collections.abc import Callable, Iterator
from contextlib import closing

from surehand.cli.extras import has_extra, require_extras
from surehand.cli.terminal import LANGUAGE, connect
from surehand.client.models import Models
from surehand.client.user import Client
from surehand.contracts.base import Text
from surehand.contracts.checks import Check
from surehand.contracts.errors import SurehandError
from surehand.contracts.models import Purpose
from surehand.settings.device import DeviceSettings
from surehand.settings.home import home
from surehand.settings.server import ServerSettings
from surehand.worker_windows.enrolment import Membership
from surehand.worker_windows.link import Link
from surehand.worker_windows.only_one import worker_is_running

_NO_DEVICE_EXTRA = Text(en="this install lacks the device extra", zh="此安装不含 device 扩展依赖")


class _Failed(SurehandError):
    text = Text(en="{finding}", zh="{finding}")


class _Skipped(_Failed):
    pass


def of_installation() -> Iterator[Check]:
    probes: dict[str, Callable[[], Text | str]] = {
        "settings": _settings,
        "server": _server,
        "model": _model,
        "device": _device,
        "browser": _browser,
        "desktop": _desktop,
    }
    for name, probe in probes.items():
        try:
            finding = probe()
            yield Check(name, "passed", finding if isinstance(finding, str) else finding.say(LANGUAGE))
        except SurehandError as error:
            yield Check(name, "skipped" if isinstance(error, _Skipped) else "failed", error.message.say(LANGUAGE))


def of_desktop() -> Iterator[Check]:
    require_extras("device")
    from surehand.desktop.selftest import check_desktop

    return check_desktop()


def _settings() -> str:
    ServerSettings.load()
    DeviceSettings.load()
    return str(home())


def _server() -> Text:
    membership = Membership.stored()
    with Client(membership.url, "", LANGUAGE, membership.trust) if membership else connect() as client:
        if waiting_for := client.health().waiting_for:
            waiting = Text(en="{url} is waiting for: {parts}", zh="{url} 正在等待：{parts}")
            raise _Failed(finding=waiting.fill(url=client.url, parts=", ".join(waiting_for)))
        return Text(en="{url} is ready", zh="{url} 已就绪").fill(url=client.url)


def _model() -> str:
    try:
        with connect() as client:
            api = Models(client)
            main = next(each for each in api.assignments() if each.purpose is Purpose.MAIN)
            model = next((each for each in api.models() if each.id == main.model_id), None)
    except SurehandError:
        raise _Skipped(finding=Text(en="the server cannot be asked from here", zh="无法从此处询问服务器")) from None
    if model:
        return f"{model.name} ({model.base_url})"
    if main.obstacle and (main.shared or main.personal):
        raise _Failed(finding=main.obstacle.message)
    raise _Skipped(finding=Text(en="none is set; typed commands work without one", zh="未设置模型；仍可输入命令"))


def _device() -> Text:
    membership = Membership.stored()
    if membership is None:
        raise _Skipped(finding=Text(en="this machine is not enrolled", zh="此机器尚未注册"))
    if not worker_is_running():
        idle = Text(en="the worker of {name} is not running", zh="{name} 的工作进程未运行")
        raise _Failed(finding=idle.fill(name=membership.name))
    if (link := Link.noted()) and link.trouble:
        raise _Failed(finding=link.trouble.message)
    return Text(en="the worker of {name} is running", zh="{name} 的工作进程正在运行").fill(name=membership.name)


def _browser() -> str:
    _require_device_extra()
    from surehand.desktop.browser.installed import installed_browsers
    from surehand.desktop.browser.policies import first_drivable

    return str(first_drivable(installed_browsers(DeviceSettings.load().browser.executable)).program)


def _desktop() -> Text:
    _require_device_extra()
    from surehand.desktop.system import has_display, open_backend

    if not has_display():
        raise _Skipped(
            finding=Text(
                en="there is no display, so the browser runs headless", zh="没有显示器，浏览器将以无头模式运行"
            )
        )
    with closing(open_backend()) as backend:
        backend.check_ready()
    return Text(
        en="it is unlocked; `surehand doctor --desktop` tests it",
        zh="桌面未锁定；可用 `surehand doctor --desktop` 测试",
    )


def _require_device_extra() -> None:
    if not has_extra("device"):
        raise _Skipped(finding=_NO_DEVICE_EXTRA)
