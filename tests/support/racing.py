"""Races whose order the test fixes, so that they do not depend on luck."""


def overtake(monkeypatch, module, name, rival):
    """The next call of the async `module.name` waits until `rival()` has run to its end."""
    original = getattr(module, name)

    async def overtaken(*arguments, **keywords):
        monkeypatch.setattr(module, name, original)
        await rival()
        return await original(*arguments, **keywords)

    monkeypatch.setattr(module, name, overtaken)
