"""Backups, restores, and what a restored server cannot know."""

from surehand.contracts.base import Text
from surehand.contracts.errors import SurehandError
from surehand.contracts.errors.policy import EverythingStopped


class RestoreNotReviewed(EverythingStopped):
    text = Text(
        en="The server was restored from a backup. Nothing runs until an admin has reviewed it.",
        zh="服务器已从备份恢复。管理员复核之前，不会运行任何操作。",
    )


class MayHaveRun(SurehandError):
    text = Text(
        en="The server was restored from a backup, and this may have run after the backup was taken. "
        "Check what happened before you ask for it again.",
        zh="服务器已从备份恢复，此项可能在备份之后已经运行过。请先核实实际情况，再决定是否重新发起。",
    )


class MayHaveRead(SurehandError):
    text = Text(
        en="The server was restored from a backup. This may have run after the backup was taken, but it only reads.",
        zh="服务器已从备份恢复。此项可能在备份之后已经运行过，但它只读取内容。",
    )


class EarlierStepEnded(SurehandError):
    text = Text(
        en="The run cannot have come this far, since step {number} did not succeed.",
        zh="第 {number} 步没有成功，因此运行不可能进行到这一步。",
    )


class NoSuchReview(SurehandError):
    text = Text(
        en="The server is in epoch {epoch}, which is not the one that you reviewed. Look at it again.",
        zh="服务器当前处于第 {epoch} 纪元，不是你复核的那一个。请重新查看。",
    )


class RestoreUnfinished(SurehandError):
    text = Text(
        en="The restore was cut off before all files were back. Stop the server and run `surehand restore` again.",
        zh="恢复在所有文件就位之前被中断。请停止服务器，并重新运行 `surehand restore`。",
    )


class DatabaseWentBack(SurehandError):
    text = Text(
        en="This device has acted on a step that the server has no record of, so its database seems to have gone "
        "back in time. The device takes no step until an admin has run `surehand epoch start` on the server.",
        zh="此设备执行过服务器没有记录的步骤，服务器的数据库似乎回退到了更早的状态。"
        "管理员在服务器上运行 `surehand epoch start` 之前，此设备不会执行任何步骤。",
    )


class BackupUnreadable(SurehandError):
    text = Text(
        en="{path} cannot be read as a Surehand backup: {cause}. Nothing was changed. Use another copy.",
        zh="无法将 {path} 作为 Surehand 备份读取：{cause}。未做任何更改。请使用其他副本。",
    )


class BackupTooNew(SurehandError):
    text = Text(
        en="{path} was made by a newer Surehand. Install that version to restore it.",
        zh="{path} 由更新版本的 Surehand 生成。请安装该版本后再恢复。",
    )


class BackupNotWritten(SurehandError):
    text = Text(
        en="The backup was not written to {path}: {cause}. Choose another place.",
        zh="备份未能写入 {path}：{cause}。请选择其他位置。",
    )


class KeyUnreadable(SurehandError):
    text = Text(
        en="A backup needs the server's keys, and {path} cannot be read: {cause}. Back up under the server's account.",
        zh="备份需要服务器的密钥，但无法读取 {path}：{cause}。请以服务器的账户进行备份。",
    )


class WrongPassphrase(SurehandError):
    text = Text(
        en="{path} is encrypted, and the passphrase is missing or wrong. Set SUREHAND_BACKUP_PASSPHRASE.",
        zh="{path} 已加密，口令缺失或不正确。请设置 SUREHAND_BACKUP_PASSPHRASE。",
    )


class PassphraseTooShort(SurehandError):
    text = Text(
        en="A backup's passphrase needs at least {least} characters. Use a longer, random one.",
        zh="备份口令至少需要 {least} 个字符。请使用更长的随机口令。",
    )


class PassphrasesDiffer(SurehandError):
    text = Text(en="The two passphrases differ. Try again.", zh="两次输入的口令不一致。请重试。")


class NoInstallation(SurehandError):
    text = Text(
        en="There is no Surehand installation here. Check SUREHAND_HOME, or SUREHAND_DATABASE_URL.",
        zh="此处没有 Surehand 的安装。请检查 SUREHAND_HOME 或 SUREHAND_DATABASE_URL。",
    )


class OtherStore(SurehandError):
    text = Text(
        en="The file store that these settings name is not this installation's, so a backup would lack people's files. "
        "Back up with the server's storage settings. If these are the server's, restart it, which marks its store.",
        zh="这些设置指定的文件存储不属于此安装，备份会缺少用户的文件。请使用服务器的 storage 设置进行备份。"
        "如果这正是服务器的设置，请重启服务器，它会标记自己的存储。",
    )


class TablesInUse(SurehandError):
    text = Text(
        en="Something that is not Surehand's depends on its tables: {objects}. Nothing was changed. "
        "Drop that, and make it again after the restore.",
        zh="有不属于 Surehand 的对象依赖于它的表：{objects}。未做任何更改。请先删除这些对象，恢复之后再重新创建。",
    )


class DatabaseShared(SurehandError):
    text = Text(
        en="The database holds tables that are not Surehand's: {tables}. Give Surehand a database of its own.",
        zh="数据库中有不属于 Surehand 的表：{tables}。请为 Surehand 使用单独的数据库。",
    )


class ServerStillRunning(SurehandError):
    text = Text(
        en="The server is running, or something else is connected to its database. Stop every part of it first.",
        zh="服务器仍在运行，或有其他程序连接着它的数据库。请先停止它的所有部分。",
    )


class WouldOverwrite(SurehandError):
    text = Text(
        en="Restoring would replace the data that is here. Back that up first, and then add --overwrite.",
        zh="恢复会替换此处现有的数据。请先备份这些数据，然后加上 --overwrite。",
    )


class OtherInstallation(SurehandError):
    text = Text(
        en="The backup is of another installation than the one here. To replace this one, add --overwrite-other.",
        zh="该备份来自另一个安装，而不是此处的安装。如要替换此处的安装，请加上 --overwrite-other。",
    )


class OtherSealingKey(SurehandError):
    text = Text(
        en="The setting sealing_key is not the backup's key, so its secrets would not open. "
        "Set that key, or remove the setting.",
        zh="设置项 sealing_key 不是该备份的密钥，备份中的密文将无法解开。请设置为该密钥，或删除此设置项。",
    )
