"""The admin page, and a player's own data, as they are used on a phone."""

import json

from playwright.sync_api import expect

from tests.support.processes import shiguan
from tests.web.browsing import PHONE, check_axe, forgive
from tests.web.people import HOSTILE, PASSWORD, Person, play_out


def confirm(page, label):
    page.get_by_role("button", name=label, exact=True).click()
    page.get_by_role("dialog").get_by_role("button", name=label, exact=True).click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def check_page(page):
    assert page.locator("main").evaluate("main => main.scrollWidth <= innerWidth")
    assert page.locator("img[src=x]").count() == 0
    check_axe(page)


def test_a_report_reaches_the_admin_who_deals_with_it(site, visitor):
    boss, rude = Person(site.url, "Boss"), Person(site.url, HOSTILE)
    rude.post(f"/matches/{rude.host(seats=2)}/chat", text=HOSTILE * 5)
    page = boss.enter(visitor(size=PHONE, language="zh"))
    page.goto(rude.history)
    page.get_by_role("button", name="举报").click()
    page.get_by_label("出了什么事？").fill("出言不逊")
    page.get_by_role("dialog").get_by_role("button", name="举报").click()
    expect(page.get_by_text("已转告管理员。")).to_be_visible()
    assert page.goto("/admin").status == 403
    expect(page.get_by_role("heading", level=1)).to_have_text("此页只对管理员开放")
    forgive(page, "403")

    assert shiguan("admin", "add", boss.name, settings=site.settings).returncode == 0
    page.reload()
    expect(page.locator(".readings .tag")).to_have_count(4)
    check_page(page)
    page.get_by_role("link", name="条举报等待处理").click()
    report = page.locator(".case", has_text=rude.name)
    report.get_by_role("button", name="标为已处理").click()
    expect(report.locator(".tag")).to_have_text("已处理")
    check_page(page)

    report.get_by_role("link", name=rude.name).click()
    confirm(page, "重置密码")
    expect(page.get_by_label("新密码")).not_to_be_empty()
    check_page(page)
    confirm(page, "删除消息")
    expect(page.get_by_text("没有发言。")).to_be_visible()
    confirm(page, "封禁")
    page.get_by_role("link", name="玩家", exact=True).click()
    page.get_by_label("只看已封禁的").check()
    expect(page.locator(".slip strong")).to_have_text([rude.name])
    page.get_by_role("link", name="日志").click()
    expect(page.locator(".case b").first).to_have_text("封禁")


def test_a_player_takes_their_data_and_leaves_and_is_then_shown_as_deleted(site, visitor):
    me, friend = Person(site.url), Person(site.url)
    match = play_out(me.host(friend), me, friend)
    page = me.enter(visitor(size=PHONE))
    page.goto("/account")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert json.loads(download.value.path().read_bytes())["matches"][0]["id"] == match

    page.get_by_role("button", name="Delete my account").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("Current password").fill(PASSWORD)
    dialog.get_by_label("I understand").check()
    check_page(page)
    dialog.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_role("link", name="Log in").first).to_be_visible()
    page.goto(f"/matches/{match}/summary")
    expect(page.get_by_text("(deleted)").first).to_be_visible()
    expect(page.get_by_role("link", name="(deleted)")).to_have_count(0)
