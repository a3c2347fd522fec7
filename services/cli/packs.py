"""`shiguan packs`."""

import json

import click


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def packs(as_json: bool) -> None:
    """List the packs, built in and installed, with their revisions."""
    from domain.games import families

    found = {
        record.id: {
            "id": record.id,
            "revision": record.revision,
            "built_in": record.catalog is None,
            "generals": len(record.characters),
            "cards": record.cards,
        }
        for game in families().values()
        for record in game.packs(None)
    }
    if as_json:
        click.echo(json.dumps({"packs": list(found.values())}))
        return
    width = max(map(len, found))
    for id, pack in found.items():
        source = "built in" if pack["built_in"] else "installed"
        click.echo(
            f"{id:<{width}}  revision {pack['revision']}  {source:<9}  "
            f"generals: {pack['generals']:<3} cards: {pack['cards']}"
        )


commands: list[click.Command] = [packs]
