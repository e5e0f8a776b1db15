import pytest

from surehand.capabilities.declaration import Cautious
from surehand.contracts.base import Text
from surehand.contracts.errors.desktop import DangerBlocked
from surehand.desktop.danger import judge

ACTION = Text(en="Click it", zh="点击它")


def level(label, text="", **more):
    try:
        return "confirm" if judge(ACTION, Cautious(), labels=[label], surroundings=lambda: text, **more) else "safe"
    except DangerBlocked:
        return "block"


LABELS = {
    "block": "Shut down|Sh&ut Down...|Restart|Restart now|Update and restart|Reboot|Power Off|Turn off this PC"
    "|Restart anyway|Format disk|Format Local Disk (C:)|Factory reset|Restore factory settings|Reset this PC"
    "|关机|关 机(U)|重启|重新启动(&R)|立即重启|更新并关机"
    "|关闭计算机|格式化(A)...|格式化 D 盘|恢复出厂设置|關機|重新啟動",
    "confirm": "Delete|&Delete\tDel|DELETE ALL|🗑 Delete…|Ｄｅｌｅｔｅ|De\u200blete|delete_row"
    "|Yes, delete it|Remove|Pay $40.00"
    "|Confirm payment|Transfer|Uninstall|Place order|Buy now|Empty Recycle Bin|Move to Trash|Cancel subscription"
    "|Restart the server|删除|删 除|删除(D)|删除记录|确认支付|立即付款|转账|卸载|清空回收站|提交订单|刪除|轉帳"
    "|Clear browsing data|清除数据|清除浏览数据|清除历史记录",
    "safe": "Format|F&ormat|格式(O)|Format Cells...|Format Painter"
    "|格式化代码|Restart the tutorial|Restart later|重启教程"
    "|稍后重启|Don't restart now|Don\u2019t delete|不删除|取消删除|Deleted Items"
    "|已删除邮件|Payment history|Pay slips|支付记录"
    "|How to restart your computer|如何删除账户"
    "|Purchase orders|Remove filter|删除线|相关机构|海关机构|网关机制"
    "|Display|Save|Cancel|No|OK|保存|",
}


@pytest.mark.parametrize("expected", LABELS)
def test_a_control_is_judged_by_its_label(expected):
    assert {label: level(label) for label in LABELS[expected].split("|") if level(label) != expected} == {}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Are you sure you want to permanently\ndelete this file?", "confirm"),
        ("确定要删\n除这 3 条记录吗？", "confirm"),
        ("This cannot be undone.", "confirm"),
        ("a.txt already exists. Do you want to replace it?", "confirm"),
        ("Shut Down Windows\nWhat do you want the computer to do?", "block"),
        ("Do you want to restart your\ncomputer?", "block"),
        ("WARNING: Formatting will erase ALL data on this disk.", "block"),
        ("是否立即重新启动计算机？", "block"),
        ("系统将自动重启以完成更新", "block"),
        ("计算机将关闭。", "block"),
        ("系统将关闭计算机", "block"),
        ("The system will restart in a minute.", "block"),
        ("Windows will restart your computer.", "block"),
        ("逾期未处理，系统将自动关闭工单", "safe"),
        ("The system will restart the import.", "safe"),
        ("Restart the tutorial?", "safe"),
        ("Setup can update files without having to reboot your computer.", "safe"),
        ("3 files were deleted.", "safe"),
        ("删除成功", "safe"),
        ("Save changes?", "safe"),
    ],
)
def test_the_text_around_counts_only_for_a_control_that_commits(text, expected):
    assert {level(label, text) for label in ("OK", "&Yes", "Continue", "确定", "是(Y)")} == {expected}
    assert level("", text, commits=True) == expected
    assert {level(label, text, role="button") for label in ("Cancel", "No", "取消", "否(N)", "Help")} == {"safe"}


def test_the_text_around_is_not_read_for_other_controls():
    assert judge(ACTION, Cautious(), labels=["Format", None], surroundings=pytest.fail) is None


def test_roles_tell_a_menu_from_a_button_and_a_field():
    question = "Are you sure you want to format the volume?"
    assert level("Format", question, role="menuitem") == "safe"
    assert level("Format", question, role="button") == "block"
    assert level("Amount to pay", role="textbox") == "safe"


def test_the_step_can_ask_for_a_person_but_never_lift_a_block():
    def judged(label, **params):
        return judge(ACTION, Cautious(**params), labels=[label])

    assert not judged("Delete").allowed_by_plan
    assert judged("Delete", allow_dangerous=True).allowed_by_plan
    assert not judged("Save", require_confirm=True, allow_dangerous=True).allowed_by_plan
    with pytest.raises(DangerBlocked, match="Click it: refused, because its label says “shut down”"):
        judged("Shut down", allow_dangerous=True)
