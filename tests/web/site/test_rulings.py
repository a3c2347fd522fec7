"""The gallery, and the ways into it from the reference."""

from playwright.sync_api import expect

from domain.scenarios.gallery import gallery
from tests.web.browsing import PHONE, check_axe

RULINGS = gallery().rulings


def test_the_reference_leads_to_a_ruling_or_else_to_the_lab(visitor):
    page = visitor(size=PHONE)
    ruling = RULINGS["wusheng_with_the_crossbow"]
    page.goto("/rules?search=wusheng")
    page.get_by_role("link", name=ruling.question.en).click()
    expect(page.locator(".ruling")).to_contain_text(ruling.answer.en)

    page.locator(".ruling").get_by_role("link", name="Slash", exact=True).click()
    on_slash = [each for each in RULINGS.values() if "name.slash" in each.about]
    page.get_by_role("link", name=f"All {len(on_slash)} rulings").first.click()
    shelf = page.locator(".gallery section", has_text="Rulings on Slash")
    expect(shelf.get_by_role("link")).to_have_count(len(on_slash))
    check_axe(page)

    page.goto("/rules?search=zuoci")
    page.get_by_role("link", name="Try it in the lab").click()
    expect(page.get_by_text("There is no ruling on Zuo Ci yet.")).to_be_visible()


def test_a_ruling_is_found_in_either_language_by_pinyin_and_by_a_whole_question(visitor):
    page = visitor(language="zh")
    page.goto("/lab")
    search, found = page.get_by_role("searchbox"), page.locator(".ruling-slip a")
    wanted = RULINGS["qinggang_against_vine_armor"].question.zh
    for typed in (
        "qinggang tengjia",
        "qgj tj",
        "青釭剑打藤甲会怎样",
        "Qinggang Sword or Vine Armour?",
    ):
        search.fill("zzyzx")
        expect(page.get_by_text("没有这样的判例")).to_be_visible()
        search.fill(typed)
        expect(found, typed).to_have_text([wanted])

    found.click()
    expect(page.locator(".ruling")).to_contain_text(wanted)
    page.go_back()
    expect(found).to_have_text([wanted])
