from tests.support.api import refusal
from tests.support.processes import shiguan


async def log_in(api, password):
    return await api.post("/api/login", json={"name": "阿青", "password": password})


async def test_a_reset_replaces_the_password_and_ends_every_session(api, settings):
    old = await api.player("阿青", password="the old password")
    done = shiguan("reset-password", "阿青", settings=settings)
    api.context.sessions.clear()
    assert (await api.get("/api/me", headers=old)).status_code == 401
    assert refusal(await log_in(api, "the old password")) == (401, "wrong_login")
    assert (await log_in(api, done.stdout.split()[-1])).is_success


async def test_a_password_can_be_piped_in(api, settings):
    await api.player("阿青")
    short = shiguan("reset-password", "阿青", "--ask", settings=settings, input="short\n")
    assert (short.returncode, short.stderr) == (2, "shiguan: a password has 8 to 256 characters\n")
    done = shiguan("reset-password", "阿青", "--ask", settings=settings, input="my own choice\r\n")
    assert "my own choice" not in done.stdout
    assert (await log_in(api, "my own choice")).is_success


async def test_a_ban_shuts_a_player_out_until_it_is_lifted(api, settings):
    rude, host = await api.player("Rude"), await api.player("Host")
    chat = f"{await api.table(host, rude)}/chat"
    for who, text in ((rude, "an insult"), (host, "a greeting")):
        assert (await api.post(chat, json={"text": text}, headers=who)).is_success

    assert shiguan("ban", "rude", "--delete-chat", settings=settings).returncode == 0
    api.context.sessions.clear()
    assert refusal(await api.get("/api/me", headers=rude)) == (403, "banned")
    left = (await api.get(chat, headers=host)).json()["messages"]
    assert [message["text"] for message in left] == ["a greeting"]

    assert shiguan("unban", "Rude", settings=settings).returncode == 0
    api.context.sessions.clear()
    assert (await api.get("/api/me", headers=rude)).is_success


def test_an_unknown_player_or_a_mistyped_folder_is_bad_input(settings, tmp_path):
    unknown = shiguan("ban", "nobody", settings=settings)
    assert (unknown.returncode, unknown.stderr) == (2, "shiguan: no player is called 'nobody'\n")
    mistyped = shiguan("ban", "nobody", "--data", tmp_path / "typo")
    assert mistyped.returncode == 2
    assert "holds no store" in mistyped.stderr
    assert not (tmp_path / "typo").exists()


async def test_admins_are_named_here_and_every_command_is_logged(api, settings):
    boss, guest = await api.player("Boss", password="a long password"), await api.player("Guest")
    match = (await api.table(boss, guest)).rpartition("/")[2]

    def run(*arguments):
        return shiguan(*arguments, settings=settings)

    refused = run("admin", "add", "guest")
    assert (refused.returncode, "needs a password" in refused.stderr) == (2, True)
    for command in ("admin add boss", f"end-match {match}", "delete-account guest --yes"):
        assert run(*command.split()).returncode == 0, command
    assert run("admin", "list").stdout == "Boss\n"
    acts = (await api.get("/api/admin/acts", headers=boss)).json()["acts"]
    assert [(each["admin"], each["act"]) for each in acts] == [
        (None, act) for act in ("delete_account", "end_match", "add_admin")
    ]
    run("admin", "remove", "Boss")
    assert refusal(await api.get("/api/admin/acts", headers=boss)) == (403, "not_admin")
