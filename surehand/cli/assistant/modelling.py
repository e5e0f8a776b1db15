"""What the commands for models and their usage share."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import typer

from surehand.cli.terminal import choose, connect, print_listing, prompt, say, yes_or_no
from surehand.client.models import Models
from surehand.contracts.base import Text
from surehand.contracts.errors import Relayed
from surehand.contracts.models import ModelView, ProviderView
from surehand.contracts.roles import Power

_FOUND = Text(
    en="{name} answers. Output modes: {outputs} (using {output}). Token counts: {usage}. Images: {images}.",
    zh="{name} 可以回答。输出模式：{outputs}（使用 {output}）。token 计数：{usage}。图像：{images}。",
)
_TEST_FAILED = Text(
    en="{name} is saved, but failed its test. Mend it with `surehand models change` (--key gives it a key), then run "
    "`surehand models test`.",
    zh="{name} 已保存，但未通过测试。请用 `surehand models change` 修正（--key 可设置密钥），"
    "再运行 `surehand models test`。",
)


@contextmanager
def connected() -> Iterator[Models]:
    with connect() as client:
        yield Models(client)


def is_for_everyone(api: Models, personal: bool) -> bool:
    return not personal and Power.ADMINISTER in api.client.session().powers


def provider_named(api: Models, name: str) -> ProviderView:
    listed = api.providers()
    return next((each for each in listed if each.base_url == name.rstrip("/")), None) or choose(listed, name)


def read_key(wanted: bool) -> str | None:
    return prompt(Text(en="API key", zh="API 密钥"), hidden=True) if wanted else None


def read_traits(pairs: list[str] | None) -> dict[str, Any]:
    """`prices.input=3` is `{"prices": {"input": 3}}`, which needs no quotes in any shell."""
    traits: dict[str, Any] = {}
    for pair in pairs or ():
        path, equals, value = pair.partition("=")
        outer, dot, inner = path.partition(".")
        into = traits.setdefault(outer, {}) if dot else traits
        if not equals or not isinstance(into, dict):
            raise typer.BadParameter(f"Write {pair} as TRAIT=VALUE, once.", param_hint="--set")
        into[inner or outer] = value
        with suppress(ValueError):
            into[inner or outer] = json.loads(value)
    return traits


def run_test(api: Models, model: ModelView) -> None:
    say(Text(en="Testing {name}…", zh="正在测试 {name}…").fill(name=model.name), aside=True)
    model = api.test(model.id)
    found = model.findings
    assert found is not None
    if found.error:
        say(_TEST_FAILED.fill(name=model.name), aside=True)
        raise Relayed(found.error)
    facts = {"outputs": ", ".join(found.outputs) or "-", "usage": yes_or_no(found.reports_usage)}
    say(_FOUND.fill(name=model.name, output=model.traits.output, images=yes_or_no(found.images), **facts))


def print_models(api: Models, *, as_json: bool) -> None:
    assignments = api.assignments()

    def jobs(model: ModelView) -> str:
        places = [(each.purpose, each.personal or each.shared) for each in assignments]
        return ", ".join(
            f"{purpose} #{listed.index(model.id) + 1}" if listed.index(model.id) else purpose
            for purpose, listed in places
            if model.id in listed
        )

    shared, personal = Text(en="everyone", zh="所有人"), Text(en="you", zh="仅自己")
    print_listing(
        api.models(),
        {
            ("Name", "名称"): lambda model: model.name,
            ("Address", "地址"): lambda model: model.base_url,
            ("For", "使用者"): lambda model: shared if model.shared else personal,
            ("Jobs", "用途"): jobs,
            ("Images", "图像"): lambda model: yes_or_no(model.traits.images),
            ("Usable", "可用"): lambda model: model.obstacle.code if model.obstacle else yes_or_no(True),
        },
        Text(en="No models. Add one with `surehand models add`.", zh="没有模型。请用 `surehand models add` 添加。"),
        as_json=as_json,
    )


def print_providers(providers: Sequence[ProviderView], *, as_json: bool) -> None:
    print_listing(
        providers,
        {
            ("Name", "名称"): lambda provider: provider.name,
            ("Address", "地址"): lambda provider: provider.base_url,
            ("Personal models", "个人模型"): lambda provider: yes_or_no(provider.personal),
            ("Proxy", "代理"): lambda provider: yes_or_no(provider.use_proxy),
            ("Gets your text", "可接收你的文本"): lambda provider: yes_or_no(provider.consent.text),
            ("Gets your images", "可接收你的图像"): lambda provider: yes_or_no(provider.consent.images),
        },
        Text(en="No provider is allowed yet.", zh="尚未允许任何服务商。"),
        as_json=as_json,
    )
