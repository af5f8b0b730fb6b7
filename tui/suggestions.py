"""The names that a form suggests for a field, by the field's kind."""

from rostra.tui.gateway import Gateway


async def read_names(gateway: Gateway, kind: str | None) -> list[str]:
    """Return the names of this kind that exist; none for a kind such as `prose`."""
    match kind:
        case "member" | "host":
            dash = await gateway.query("dash", part=["fleet"])
            if kind == "host":
                return [host.name for host in dash.hosts]
            return sorted(member.name for member in dash.members if not member.host)
        case "place":
            return list((await gateway.verb("member choices")).receipt.get("places", ()))
        case "preset":
            return list((await gateway.verb("member choices")).receipt.get("presets", ()))
        case "account":
            return [account.label for account in (await gateway.query("dash", part=["accounts"])).accounts]
        case "item":
            return [item.id for item in (await gateway.query("dash", part=["items"])).items]
        case "task":
            return [id for id, _ in await read_tasks(gateway)]
        case "assignment":
            return [task.assignment_id for task in (await gateway.query("map")).tasks if task.assignment_id]
    return []


async def read_tasks(gateway: Gateway) -> list[tuple[str, str]]:
    """Return the id and title of each task of the run, the unfinished ones first."""
    tasks = (await gateway.query("map")).tasks
    return [(task.id, task.title) for task in sorted(tasks, key=lambda task: task.state in ("closed", "canceled"))]
