import pytest
from playwright.sync_api import expect

from tests.support.processes import serve
from tests.support.receivers import http_receiver
from tests.web.browsing import LAN_HOST, PHONE, check_axe, close_page, forgive
from tests.web.people import PASSWORD, Person, fresh_name


def log_in(page, name, password):
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password", exact=True).fill(password)
    page.keyboard.press("Enter")


def expect_signed_in(page, name):
    expect(page.get_by_role("link", name=f"Account: {name}")).to_be_visible()


def become_guest(page):
    name = fresh_name("Guest")
    page.goto("/account")
    page.get_by_label("Guest").check()
    page.get_by_label("Name", exact=True).fill(name)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    return name


def test_register_log_out_and_log_in_again(visitor):
    page, name = visitor(), fresh_name("阿青")
    page.goto("/login")
    page.get_by_label("I am new").check()
    log_in(page, name, "short")
    expect(page.get_by_role("alert")).to_contain_text("8 to 256 characters")
    log_in(page, name, PASSWORD)
    page.get_by_role("link", name=f"Account: {name}").click()
    page.get_by_role("button", name="Log out").click()

    page.get_by_role("link", name="Log in").click()
    log_in(page, name, "not the password")
    expect(page.get_by_role("alert")).to_have_text("The name or the password is wrong.")
    log_in(page, name, PASSWORD)
    expect_signed_in(page, name)
    forgive(page, "422")
    forgive(page, "401")


@pytest.mark.parametrize(
    ("wish", "path"), [("/rules", "/rules"), (f"@{LAN_HOST}", "/"), (f"//{LAN_HOST}", "/")]
)
def test_logging_in_leads_back_to_the_page_but_never_to_another_site(site, visitor, wish, path):
    page = visitor()
    page.goto(f"/login?next={wish}")
    log_in(page, Person(site.url).name, PASSWORD)
    expect(page).to_have_url(site.url + path)


def test_a_guest_is_warned_before_logging_out_and_can_keep_the_account(visitor):
    page = visitor()
    name = become_guest(page)
    page.get_by_role("button", name="Log out").click()
    expect(page.get_by_role("dialog")).to_contain_text("has no password")
    page.get_by_role("button", name="Stay").click()
    log_in(page, name, PASSWORD)
    page.get_by_label("Current password").fill(PASSWORD)
    page.get_by_label("New password").fill("another long password")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Password changed.")).to_be_visible()

    elsewhere = visitor()
    elsewhere.goto("/login")
    log_in(elsewhere, name, "another long password")
    expect_signed_in(elsewhere, name)


def test_a_link_signs_a_guest_in_once_and_opening_it_spends_nothing(site, visitor):
    page = visitor(site.url.replace("127.0.0.1", LAN_HOST))
    name = become_guest(page)
    page.get_by_role("button", name="Make a link").click()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    expect(page.get_by_role("img", name="QR code")).not_to_have_js_property("naturalWidth", 0)
    link = page.get_by_label("One-time link").input_value()

    preview, phone = visitor(), visitor(size=PHONE)
    for opener in (preview, phone):
        opener.goto(link)
        expect(opener.get_by_text(f"Sign in on this browser as “{name}”?")).to_be_visible()
    phone.get_by_role("button", name="Sign in here").click()
    expect_signed_in(phone, name)
    preview.get_by_role("button", name="Sign in here").click()
    expect(preview.get_by_role("alert")).to_contain_text("used already")
    forgive(preview, "404")


def test_a_notice_address_is_added_tested_changed_and_removed(stores, visitor):
    with (
        http_receiver() as receiver,
        stores.fresh(notice_allow=(f"http://{receiver.address}",)) as settings,
        serve(settings) as service,
    ):
        me = Person(service.url)
        page = me.enter(visitor(service.url, size=PHONE))
        page.goto("/account")
        page.get_by_label("Where to send them").fill(f"https://{receiver.address}/hook")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("does not send to that address")
        page.get_by_label("Where to send them").fill(f"http://{receiver.address}/hook")
        page.keyboard.press("Enter")
        expect(page.get_by_label("signing secret")).not_to_be_empty()

        page.get_by_role("button", name="Send a test").click()
        expect(page.get_by_text("The test was sent.")).to_be_visible()
        assert [request.path for request in receiver.requests] == ["/hook"]
        receiver.status = 500
        page.get_by_role("button", name="Send a test").click()
        expect(page.get_by_role("alert")).to_contain_text("not delivered")
        check_axe(page)

        page.get_by_label("A match starts").uncheck()
        page.get_by_label("中文", exact=True).check()
        page.get_by_role("button", name="Save", exact=True).click()
        expect(page.get_by_role("button", name="Save", exact=True)).to_be_hidden()
        [channel] = me.get("/me/notices")["channels"]
        assert (channel["language"], set(channel["kinds"])) == (
            "zh",
            {"waiting", "reminder", "ended"},
        )

        page.get_by_role("button", name="Remove").click()
        page.get_by_role("dialog").get_by_role("button", name="Remove").click()
        expect(page.get_by_role("article")).to_have_count(0)
        assert me.get("/me/notices")["channels"] == []
        close_page(page)
    forgive(page, "403")
