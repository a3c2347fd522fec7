"""Where things lie on a page. Each check returns what is wrong, in words."""

_PARTS = """
  const name = (part) => `${part.className || part.tagName}: ${part.textContent.slice(0, 24)}`;
  const box = (part) => part.getBoundingClientRect();
  const drawn = (selector) => [...document.querySelectorAll(selector)].filter(
    (part) => part.checkVisibility({ opacityProperty: true }) && box(part).width > 1);
"""


def _check(page, body, *selectors):
    return page.evaluate(f"([first, second]) => {{ {_PARTS} {body} }}", selectors)


def resize(page, size):
    """Returns once the page has been drawn at that size."""
    page.set_viewport_size(size)
    page.wait_for_function(
        "({ width, height }) => innerWidth === width && innerHeight === height", arg=size
    )
    # The page reacts in the frame after the one that lays it out.
    page.evaluate(
        "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame) }"
    )


def out_of_sight(page, selector):
    """The matches that are not wholly on the screen, or that something hides or cuts off."""
    body = """
      const isInSight = (part) => {
        const { left, top, right, bottom, width, height } = box(part);
        const owner = part.closest("[data-seat]") ?? part;
        const points = [top + 3, top + height / 2, bottom - 3].map((y) => [left + width / 2, y]);
        return left >= 0 && top >= 0 && right <= innerWidth + 1 && bottom <= innerHeight + 1
          && points.every((point) => owner.contains(document.elementFromPoint(...point)));
      };
      if (!drawn(first).length) return [`nothing is ${first}`];
      return drawn(first).filter((part) => !isInSight(part)).map(name);"""
    return _check(page, body, selector)


def overlaps(page, selector, others):
    body = """
      const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
      if (!drawn(first).length) return [`nothing is ${first}`];
      return drawn(first).flatMap((a) => drawn(second)
        .filter((b) => !a.contains(b) && !b.contains(a) && meet(box(a), box(b)))
        .map((b) => `${name(a)} on ${name(b)}`));"""
    return _check(page, body, selector, others)


def spills(page, selector):
    """Text within the matches that runs off the screen's side, or out of a box around it.

    A box may cut its text with an ellipsis, or scroll it if it is a ledger.
    """
    body = """
      const spilt = (text) => {
        const range = document.createRange();
        range.selectNode(text);
        const { left, right, width } = box(range);
        if (!width || !text.parentElement.checkVisibility({ opacityProperty: true })) return false;
        for (let outer = text.parentElement; outer; outer = outer.parentElement) {
          const { display, textOverflow, position } = getComputedStyle(outer);
          if (textOverflow === "ellipsis" || outer.matches(".sr-only, .ledger-scroll")) return;
          const isBox = !["inline", "contents"].includes(display);
          if (isBox && (left < box(outer).left - 2 || right > box(outer).right + 2)) return true;
          if (["absolute", "fixed"].includes(position)) break;
        }
        return left < 0 || right > innerWidth;
      };
      return drawn(`:is(${first}), :is(${first}) *`).filter((part) => [...part.childNodes].some(
        (node) => node instanceof Text && node.data.trim() && spilt(node))).map(name);"""
    return _check(page, body, selector)
