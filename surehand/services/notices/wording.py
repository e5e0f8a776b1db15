"""A notice in words. People choose the names in it, so they are kept from acting as markup or mentions."""

from surehand.contracts.base import Language, Text
from surehand.contracts.mandates import MandateKind
from surehand.contracts.notices import NoticeBody, NoticeKind
from surehand.contracts.showing import visible

# Each starts with the product's name, which can serve as a DingTalk robot's keyword.
_HEADLINES = {
    NoticeKind.APPROVAL_WAITING: Text(en="Surehand: a run is waiting for approval", zh="Surehand：有运行等待审批"),
    NoticeKind.RUN_FAILED: Text(en="Surehand: a run did not finish", zh="Surehand：有运行未能完成"),
    NoticeKind.OUTCOME_UNKNOWN: Text(
        en="Surehand: please check whether a step happened", zh="Surehand：请核实某一步骤是否已发生"
    ),
    NoticeKind.RUN_FINISHED: Text(en="Surehand: a run has ended", zh="Surehand：有运行已结束"),
    NoticeKind.SCHEDULE_EXPIRING: Text(en="Surehand: a schedule is about to expire", zh="Surehand：有定时计划即将到期"),
    None: Text(en="Surehand: this is a test", zh="Surehand：这是一条测试通知"),
}
_ABOUT_MANDATES: dict[NoticeKind | None, Text] = {
    NoticeKind.APPROVAL_WAITING: Text(en="Surehand: a {kind} is waiting for approval", zh="Surehand：有{kind}等待审批"),
    NoticeKind.RUN_FAILED: Text(en="Surehand: a {kind} did not run as agreed", zh="Surehand：有{kind}未能按约定运行"),
    NoticeKind.RUN_FINISHED: Text(en="Surehand: a {kind} has ended", zh="Surehand：有{kind}已结束"),
}
_MANDATES = {
    MandateKind.TABLE: Text(en="table", zh="表格"),
    MandateKind.SCHEDULE: Text(en="schedule", zh="定时计划"),
    MandateKind.FLEET: Text(en="fleet", zh="批量运行"),
}
_FACTS = {
    "device_name": Text(en="Device: {value}", zh="设备：{value}"),
    "requester_name": Text(en="Requested by: {value}", zh="请求者：{value}"),
    "status": Text(en="Status: {value}", zh="状态：{value}"),
    "error_code": Text(en="Code: {value}", zh="错误码：{value}"),
    "run_id": Text(en="Run: {value}", zh="运行：{value}"),
}
_INERT = str.maketrans("<>@&:", "＜＞＠＆：")


def headline(body: NoticeBody, language: Language) -> str:
    if body.mandate_kind and body.type in _ABOUT_MANDATES:
        return _ABOUT_MANDATES[body.type].fill(kind=_MANDATES[body.mandate_kind]).say(language)
    return _HEADLINES[body.type].say(language)


def facts(body: NoticeBody, language: Language) -> list[str]:
    return [
        line.fill(value=visible(str(value)).translate(_INERT)[:100]).say(language)
        for name, line in _FACTS.items()
        if (value := getattr(body, name))
    ]


def plain_text(body: NoticeBody, language: Language) -> str:
    return "\n".join((headline(body, language), *facts(body, language), body.url))
