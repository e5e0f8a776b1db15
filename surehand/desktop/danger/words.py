"""The words that make a control dangerous, in English and in simplified and traditional Chinese."""

import re
import unicodedata
from typing import NamedTuple

_LONGEST_QUOTE = 120
_HAN = r"\u3400-\u9fff"
_SIMPLIFIED = str.maketrans(
    "關機啟啓開電腦統復廠設盤碟區驅動刪載轉賬帳匯購買確認繼續註銷戶號單訂閱儲現結錢銀棄蓋寫權發佈記錄歷細詢態稱無後暫將會斷終務釋資碼檔選篩執運級則對數據裝",
    "关机启启开电脑统复厂设盘盘区驱动删载转账账汇购买确认继续注销户号单订阅储现结钱银弃盖写权发布记录历细询态称无后暂将会断终务释资码档选筛执运级则对数据装",
)

_MACHINE = r"(?:(?:the|this|my|your) )?(?:computer|pc|system|machine|windows|device|workstation)\b"
_POWER = r"(?:shut ?down|shutting down|power (?:off|down)|poweroff|restart(?:ing)?|reboot(?:ing)?)"
_DISK = r"(?:disks?|drives?|volumes?|partitions?|usb|sd card|[a-z]:(?!\w))"
_MACHINE_ZH = "(?:计算机|电脑|系统|设备|本机|主机|windows)"
_RESTART_ZH = "(?:重启|重新启动|重新开机|重开机)"
_DISK_ZH = "(?:磁盘|硬盘|[a-z] ?盘|优盘|分区|驱动器|卷|存储卡|[a-z]:)"
# Business programs call themselves the system: "The system will restart the import", 系统将自动关闭订单.
_NO_OBJECT = r"(?! (?:the|this|that|your|my|all|any) )"
_NO_OBJECT_ZH = f"(?![{_HAN}](?<![并以后才电一来了吗多数几两]))"

_BLOCKED_ANYWHERE = re.compile(
    rf"\b(?:{_POWER}|turn off|switch off) {_MACHINE}(?! (?:sounds?|tray|notifications?|firewall|defender|explorer))"
    rf"|\b{_MACHINE} (?:will|must|needs? to|is about to|is going to) (?:now )?(?:be )?{_POWER}{_NO_OBJECT}"
    rf"|\b{_POWER} (?:now|anyway|immediately)\b"
    rf"|\b(?:format(?:ting)?|erase|erasing|wipe) (?:[\w()]+ ){{0,3}}\(?{_DISK}(?![a-z])"
    r"|\bformatting will erase\b|\bfactory reset\b|\b(?:reset|restore)\b.{0,20}\bfactory\b"
    r"|\breset (?:this|my|your|the) (?:pc|computer|device)\b|\berase all content\b|\breinstall windows\b"
    rf"|(?<![相有无机开])关机(?![构制关器房场票密])|(?:关闭|{_RESTART_ZH})(?:你的|您的|此|这台)? ?{_MACHINE_ZH}"
    r"(?!通知|提示|声音|消息|设置|管理)"
    rf"|{_MACHINE_ZH} ?(?:即将|将|需要|必须)(?:会|要)?(?:自动)?(?:关闭|{_RESTART_ZH}){_NO_OBJECT_ZH}"
    rf"|(?:立即|现在|马上|仍要){_RESTART_ZH}(?![{_HAN}]{{2}})"
    rf"|(?:格式化|抹掉|擦除).{{0,8}}{_DISK_ZH}|格式化将|恢复出厂|(?:重置|初始化)(?:此|这台)?(?:电脑|计算机)|重装系统"
)
# Alone these mean the machine. With an object, as in "Restart the tutorial", they do not.
_BLOCKED_LABEL = re.compile(
    rf"(?:(?:yes|ok),? |force |\w+ (?:and|&) )?{_POWER}(?: (?:or|and) .*)?|quick format"
    rf"|(?:是,? ?|确[定认]|强制|[{_HAN}]{{2}}并)?(?:{_RESTART_ZH}|关闭电源|(?:快速)?格式化)"
)
_BLOCKED_QUESTION = re.compile(rf"\b{_POWER} ?\?|(?:{_RESTART_ZH}|格式化)吗?\?")

_CONFIRMED = re.compile(
    r"\b(?:delete|erase|wipe|purge|destroy|shred|uninstall|overwrite|terminate|revoke|deactivate|withdraw|refund"
    r"|remove(?! (?:all )?(?:filters?|formatting|highlights?|sort))"
    r"|(?:pay|transfer|purchase)(?![- ](?:slips?|stubs?|history|records?|details|status|dates?|periods?|orders?))"
    r"|buy|donate|check ?out(?! (?:our|the|this|these|my)\b)|remit"
    r"|(?:make|send|submit|confirm|approve|authori[sz]e|complete|release) (?:\w+ ){0,2}(?:payments?|money|funds)"
    r"|(?:place|confirm|submit|cancel) (?:(?:the|my|your|this) )?order|cancel (?:\w+ )?subscription"
    r"|close (?:\w+ )?account|(?:empty|move to|move \w+ \w+ to) (?:the )?(?:recycle bin|trash|bin)"
    r"|clear (?:all )?(?:\w+ )?(?:data|history)|drop (?:table|database)|end (?:task|process)|force (?:quit|stop)"
    rf"|{_POWER} (?:\w+ ){{0,2}}(?:server|service|instance|router|vm|database|host)s?|log off|sign out anyway)\b"
    r"|(?<![已未待])(?:删除|移除|清空|抹掉|擦除|销毁|粉碎|卸载|解除安装|覆盖|覆写|注销|支付|付款|转账|汇款|打款|提现|充值|退款"
    r"|购买|下单|结算|结账)(?!成功|完成|失败|记录查询|历史|明细|详情|方式|状态|日期|时间|金额|线|筛选|格式|宝$|人|率)"
    r"(?!(?<=支付|付款|转账|汇款|提现|充值|退款|购买|结算)(?:记录|查询|管理|单))"
    r"|(?:提交|确认|取消)订单|取消订阅|清除.{0,4}(?:数据|记录)|[到入至]回收站|结束(?:任务|进程)"
    rf"|(?:{_RESTART_ZH}|关闭)(?:服务|实例|路由器)"
)
_CONFIRMED_PROSE = re.compile(
    r"\b(?:deleting|deletion|uninstalling|be (?:permanently )?(?:deleted|removed|erased|overwritten|charged)"
    r"|can(?:not|'t) be (?:undone|recovered)|irreversible"
    r"|want to replace)\b|(?:无法|不可|不能)(?:撤销|恢复)|不可逆|要替换"
)
_DENIED = re.compile(
    r"(?:\b(?:not|don't|never|without having to|no need to) |(?<!要)(?:不[要会再用]?|勿|无需|稍后))$|^取消$"
)

_ONLY_EXPLAINS = re.compile(r"how (?:to|do i|can i) |如何|怎么|怎样")

_COMMITS = re.compile(
    r"(?:ok(?:ay)?|yes|continue|proceed|confirm|submit|apply|accept|agree|i agree|i understand|i'm sure|next|finish"
    r"|go ahead|do it|sure)\b.{0,30}"
    r"|(?:确定|确认|继续|提交|同意|仍然|仍要).{0,8}|是的?(?:,.*)?|全部?是|好的?|应用|下一步|完成|执行"
)
_COMMITS_AS_BUTTON = re.compile(r"format|start|reset|run|send|replace|开始|重置|发送|替换")


class Finding(NamedTuple):
    words: str
    blocks: bool


def plain_label(label: str) -> str:
    """Without its shortcut, mnemonic, icon and ellipsis."""
    label = re.sub(r"\([&_]?\w\)|&(?=\w)|\b(?:ctrl|alt|shift)\+\S+$", "", _plain(label.strip().split("\t")[0]))
    return re.sub(r"^\W+|[^\w:)]+$", "", label.replace("_", " ")).strip()


def commits(label: str) -> bool:
    return _COMMITS.fullmatch(label) is not None


def commits_as_button(label: str) -> bool:
    """Notepad's Format is a menu; a disk tool's is a button."""
    return _COMMITS_AS_BUTTON.fullmatch(label) is not None


def in_label(label: str) -> Finding | None:
    if _ONLY_EXPLAINS.match(label):
        return None
    if _BLOCKED_LABEL.fullmatch(label) or _said(_BLOCKED_ANYWHERE, label):
        return Finding(label[:_LONGEST_QUOTE], blocks=True)
    match = _said(_CONFIRMED, label)
    return Finding(match[0], blocks=False) if match else None


def in_prose(text: str) -> Finding | None:
    # Lines are joined, because a question may wrap between any two words.
    prose = _plain(text)
    for pattern in (_BLOCKED_ANYWHERE, _BLOCKED_QUESTION, _CONFIRMED, _CONFIRMED_PROSE):
        if match := _said(pattern, prose):
            sentence = re.match(r"[^.!?。]*\??", prose[match.end() :])
            quote = (match[0] + (sentence[0] if sentence else ""))[:_LONGEST_QUOTE]
            return Finding(quote.strip(), blocks=pattern in (_BLOCKED_ANYWHERE, _BLOCKED_QUESTION))
    return None


def _said(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    """The first match that is not denied, as in "Don't delete", or put off, as in "Restart the PC later"."""
    for match in pattern.finditer(text):
        before = text[max(0, match.start() - 40) : match.start()]
        is_put_off = pattern is _BLOCKED_ANYWHERE and text.startswith(" later", match.end())
        if not _DENIED.search(before) and not is_put_off:
            return match
    return None


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).casefold().translate(_SIMPLIFIED).replace("\u2019", "'")
    text = " ".join("".join(char for char in text if unicodedata.category(char) != "Cf").split())
    # Buttons space out two characters, as in 删 除.
    return re.sub(rf"(?<=[{_HAN}]) (?=[{_HAN}])", "", text)
