"""Every command, under its heading in `--help`. A command's module is imported only when it is called."""

from typing import NamedTuple


class Entry(NamedTuple):
    source: str
    """`module:name` within `surehand.cli`, of a function or a `typer.Typer`."""
    summary: str


SECTIONS = {
    "Start here": {
        "up": Entry("up:up", "Run everything on this machine, and print a sign-in link."),
        "ask": Entry("work.asking:ask", "Ask for something in words, and confirm each plan."),
        "run": Entry("work.plans:run", "Confirm a plan file, and wait for its end."),
        "sign-in": Entry("team.sign_in:sign_in", "Open the console, or sign in to another machine's server."),
        "sign-out": Entry("team.sign_in:sign_out", "Sign out of another machine's server."),
        "phone": Entry("team.phone:phone", "Show QR codes that sign a phone in."),
        "doctor": Entry("machines.doctor:doctor", "Check the settings, the server and this machine's device."),
    },
    "Follow the work": {
        "runs": Entry("work.runs:app", "Look at runs, stop them, and settle unknown outcomes."),
        "approvals": Entry("work.approvals:app", "Approve or refuse what waits for a decision."),
        "background": Entry("work.background:app", "Tasks that the assistant does in the background."),
    },
    "Do it again, with no model": {
        "routines": Entry("automation.routines:app", "Save a job once, and run it again with no model."),
        "tables": Entry("automation.tables:app", "Run a routine once for each row of a CSV or xlsx file."),
        "schedules": Entry("automation.schedules:app", "Run a routine at agreed times."),
        "fleets": Entry("automation.fleets:app", "Run a routine on every device of a group."),
        "script": Entry("work.script:script", "Run a script, and confirm its calls."),
    },
    "Devices": {
        "devices": Entry("machines.devices:app", "List, add, change, stop and remove devices."),
        "worker": Entry("machines.worker:app", "Make this machine a device."),
        "providers": Entry("machines.providers:providers", "Show which devices and servers offer you what."),
        "locate": Entry("machines.locate:locate", "Show where a click on a text would land in an image."),
    },
    "The assistant": {
        "models": Entry("assistant.models:app", "Set up language models, and say what may be sent to them."),
        "usage": Entry("assistant.usage:app", "See what models used, and set budgets."),
        "eval": Entry("assistant.evaluate:evaluate", "Score a model on tasks in real programs."),
        "profiles": Entry("assistant.profiles:app", "Set the assistant's instructions, and its tools in each scene."),
        "memory": Entry("assistant.memory:app", "See and change what the assistant remembers about you."),
        "knowledge": Entry("assistant.knowledge:app", "Keep documents that the assistant can search."),
        "skills": Entry("assistant.skills:app", "Teach the assistant ways of working, as SKILL.md."),
    },
    "Tools": {
        "workspace": Entry("assistant.workspace:app", "Your own files on the server."),
        "secrets": Entry("team.secrets:app", "Keep passwords that plans type as {$secret: name}."),
        "terminal": Entry("assistant.terminal_rules:app", "Allow commands on devices, and say which."),
        "mcp": Entry("assistant.mcp:app", "Add MCP servers, or serve an outside agent."),
        "extensions": Entry("assistant.extensions:app", "See the server's extensions, and switch them."),
    },
    "People and permissions": {
        "people": Entry("team.people:app", "Invite people, and change or recover their accounts."),
        "tokens": Entry("team.tokens:app", "Make and revoke API tokens."),
        "grants": Entry("team.grants:app", "Let people use devices that are not theirs."),
        "shares": Entry("team.shares:app", "Let a colleague read a run or chat for a while."),
        "policy": Entry("team.policy:app", "See and set the rules, and ask why something is refused."),
        "caps": Entry("assistant.profiles:caps", "Set the highest execution mode of each role."),
    },
    "Operate the server": {
        "serve": Entry("serve:app", "Run one part of the server."),
        "backup": Entry("team.backups:backup", "Write the database, files and keys to one archive."),
        "restore": Entry("team.backups:restore", "Restore an archive into a stopped server."),
        "epoch": Entry("team.epoch:app", "Review a restore, so that work can start again."),
        "audit": Entry("team.audit:app", "Search, export and verify the audit trail."),
        "retention": Entry("team.retention:app", "Choose how long each kind of data is kept."),
        "emails": Entry("team.notices:emails", "Choose which notices you get by email."),
        "webhooks": Entry("team.notices:app", "Send notices to Slack, WeCom, DingTalk or your own."),
    },
}
_UNLISTED = {"keep": Entry("keep:keep", "Keep the worker or `up` running in the background.")}
COMMANDS = {name: entry for section in (*SECTIONS.values(), _UNLISTED) for name, entry in section.items()}
SERVING = ("up", "serve")
"""These host the server, which uses and describes every model."""
