"""Why a file that a person wrote could not be used."""

from surehand.contracts.base import Text
from surehand.contracts.errors import SurehandError


class FileUnreadable(SurehandError):
    status = 422
    text = Text(en="{file} cannot be read: {cause}.", zh="无法读取 {file}：{cause}。")
