"""Which device a name stands for."""

from surehand.contracts.base import Text
from surehand.contracts.devices import DeviceView, devices_named
from surehand.contracts.errors import SurehandError
from surehand.contracts.errors.devices import NoDevice


class WhichDevice(SurehandError):
    text = Text(
        en="Say which device with --device. You have: {names}.", zh="请用 --device 指定设备。你的设备有：{names}。"
    )


class NoSuchDevice(SurehandError):
    text = Text(
        en="You have no device named {name}. You have: {names}.", zh="你没有名为 {name} 的设备。你的设备有：{names}。"
    )


def one_device(devices: list[DeviceView], name: str | None) -> DeviceView:
    if not devices:
        raise NoDevice()
    named = devices if name is None else devices_named(devices, name)
    if len(named) == 1:
        return named[0]
    if name and named:
        # Different people's devices may share a name.
        raise WhichDevice(names=", ".join(f"{each.id} ({each.owner_name})" for each in named))
    names = ", ".join(device.name for device in devices)
    raise NoSuchDevice(name=name, names=names) if name else WhichDevice(names=names)
