"""A person in a browser that WebDriver drives, who answers by clicking."""

import httpx
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from services.web.texts import area_texts
from tests.support.waiting import PATIENCE_SECONDS
from tests.web.table.player import UNPICKED

_WHILE_REDRAWN = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
# A control that is new takes no tap for a moment, and one that is moving may be missed.
_IS_READY = """const [control] = arguments;
control.scrollIntoView({ block: "nearest", inline: "nearest" });
return !control.matches(":disabled, [aria-disabled=true]") && !document.getAnimations().some(
  ({ playState, effect }) => playState === "running" && effect.target?.contains(control)
    && effect.getTiming().iterations !== Infinity);"""

_END_ANIMATIONS = """for (const each of document.getAnimations()) {
  if (each.effect.getTiming().iterations !== Infinity) each.finish();
}"""


class Visitor:
    def __init__(self, driver, url, pictures):
        self.driver, self._url, self._pictures = driver, url, pictures
        self._api = httpx.Client(base_url=f"{url}/api", timeout=PATIENCE_SECONDS, trust_env=False)

    def open(self, path):
        self.driver.get(self._url + path)

    def get(self, path):
        cookies = {cookie["name"]: cookie["value"] for cookie in self.driver.get_cookies()}
        self._api.cookies = cookies
        return self._api.get(path).raise_for_status().json()

    def errors(self):
        """Those of every page so far, as `watched.py` keeps them."""
        return self.driver.execute_script("return localStorage.errors ?? ''")

    def wait(self, condition, what):
        waiting = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05, _WHILE_REDRAWN)
        return waiting.until(lambda _: condition(), f"gave up waiting for {what}")

    def find(self, selector):
        """The last match, since a tray lies over the board; or None."""
        found = self.driver.find_elements(By.CSS_SELECTOR, selector)
        return found[-1] if found else None

    def see(self, selector):
        return self.wait(lambda: self.find(selector), selector)

    def has_loaded(self):
        words = self.find("#app").get_property("textContent")
        loading = area_texts("common")["common.loading"]
        return not (self.find("[aria-busy=true]") or loading.zh in words or loading.en in words)

    def click(self, selector):
        def clicks():
            control = self.find(selector)
            if is_ready := control and self.driver.execute_script(_IS_READY, control):
                control.click()
            return is_ready

        self.wait(clicks, f"{selector} to take a click")

    def resize(self, size):
        """As near as the browser allows: neither makes a window as narrow as a phone."""
        frame = self.driver.execute_script("return outerHeight - innerHeight")
        self.driver.set_window_size(size["width"], size["height"] + frame)

    def photograph(self, name):
        self.driver.execute_script(_END_ANIMATIONS)
        self.driver.save_screenshot(self._pictures / f"{name}.png")

    def answer(self, prompt, option, cards=(), targets=()):
        if prompt["options"][option]["do"] == "pass":
            self.click(".prompt .pass")
            return
        action = f'[data-options~="{option}"]'
        if self.find(action):
            sends_at_once = not self.find(f"{action}[aria-pressed]")
            self.click(action)
            if sends_at_once:
                return
        while self.find(picked := '[data-card][aria-pressed="true"]'):
            self.click(picked)
        for card in cards:
            self.click(f'[data-card="{card}"]')
        for choice in (action, *(f'[data-target="{seat}"]' for seat in targets)):
            if self.find(unpicked := f'{choice}[aria-pressed="false"]'):
                self.click(unpicked)
        self.click(".prompt .confirm")

    def answer_follow_up(self):
        """With the first picks on offer."""
        self.see('.prompt[data-prompt$=".then"]')
        while self.find(".prompt .confirm:disabled"):
            self.click(UNPICKED)
        self.click(".prompt .confirm")
