"""The people of a team, and how they get their accounts."""

from tests.console.driving import becomes, call

PASSWORD = "walnut river lantern"
NAMES = {"member": "Finance clerk", "approver": "Team lead", "operator": "Service desk", "auditor": "Internal audit"}


def invite(stack, role):
    return call(stack, "POST", "/invitations", json={"name": NAMES[role], "email": f"{role}@team.test", "role": role})


async def join(console, link):
    await console.page.goto(link)
    await console.fill({"New password": PASSWORD, "New password again": PASSWORD})
    await console.page.keyboard.press("Enter")
    await becomes(console["frame"], "live")
    return await console.page.context.storage_state()
