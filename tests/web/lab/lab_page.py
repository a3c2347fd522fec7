"""A person in the lab."""

import zlib
from base64 import urlsafe_b64encode

from playwright.sync_api import expect

from tests.web.table.player import END_HOLDS


def link_to(text, part="play"):
    packed = urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")
    return f"/lab#scenario={packed}&part={part}"


class LabPage:
    def __init__(self, page):
        self.page = page
        self.bar = page.locator(".prompt.asking")
        self.asked = page.locator(".lab-asked")
        self.text = page.get_by_role("textbox", name="The scenario, in TOML")

    def open(self, text, part="play"):
        self.page.goto(link_to(text, part))
        expect(self.page.locator(".lab-part")).to_be_visible()
        return self

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def settle(self):
        """Waits for the server, and skips the moment for which new controls take no tap."""
        expect(self.page.locator('.lab[aria-busy="true"]')).to_have_count(0)
        self.page.evaluate(END_HOLDS)

    def tap(self, *controls):
        """Each is a locator, or a button's name."""
        for each in controls:
            control = self.button(each) if isinstance(each, str) else each
            expect(control).to_be_visible()
            self.settle()
            control.tap()

    def card(self, name):
        return self.page.locator("[data-card]", has_text=name).first

    def seat(self, seat):
        return self.page.locator(f'[data-target="{seat}"]').last
