"""Walks through the guides as a newcomer would. `look` is called at each prompt."""

from playwright.sync_api import Locator, expect


def button(page, name):
    return page.get_by_role("button", name=name)


def prompt(page, words):
    expect(page.get_by_role("region", name="Your guide")).to_contain_text(words)


def card(page, name):
    return page.get_by_role("toolbar", name="Your hand").get_by_role("button", name=name)


def walk_gambit(page, look, press=Locator.click):
    def at(words):
        prompt(page, words)
        look(words)

    at("You are Ariel")
    press(button(page, "Go on"))
    at("Follow suit")
    press(card(page, "jack of hearts"), force=True)
    expect(page.locator(".toast")).to_contain_text("Ariel must follow clubs. Rule G3")
    look("refused")
    press(button(page, "Dismiss"))
    press(card(page, "ace of clubs"))
    at("slipped you a diamond")
    press(button(page, "Go on"))
    at("lead your two of spades")
    press(card(page, "ace of spades"))
    at("humour me")
    press(card(page, "2 of spades"))
    at("may ask for one trade")
    press(card(page, "ace of spades"))
    at("Tap your nine of diamonds")
    press(button(page, "9 of diamonds"))
    press(button(page, "5 of spades"))
    press(button(page, "Ask Caliban"))
    at("paid for in Shakespeare")
    press(button(page, "Where the bee sucks"))
    at("the diamond is his")
    expect(page.get_by_label("The recitation")).to_contain_text("In a cowslip's bell I lie")
    press(button(page, "Go on"))
    at("Be a matchmaker")
    press(card(page, "jack of hearts"))
    at("Love at first sight")
    expect(page.locator(".omens")).to_contain_text("Ferdinand has reached Miranda")
    press(button(page, "Go on"))
    at("Give his next line")
    press(button(page, "Lie there, my art"))
    at("Try again")
    press(button(page, "drown my book"))
    at("one last turn")
    expect(page.get_by_label("The recitation")).to_contain_text("The trade is off")
    press(button(page, "Go on"))
    at("You win")
    expect(page.get_by_label("The ending")).to_contain_text("Ariel has no diamonds among 8 won cards.")
    press(button(page, "Go on"))
    at("scores you out of 100")


def walk_exiles(page, look, press=Locator.click, *, pay):
    def at(words):
        prompt(page, words)
        look(words)

    def send(field, name):
        expect(page.get_by_label(field, exact=True)).not_to_be_empty()
        press(button(page, name))

    at("You are Isolde")
    press(button(page, "Go on"))
    at("four gifts")
    press(button(page, "Go on"))
    at("Most of the game is talk")
    send("Your line", "Send")
    at("the higher gift wins")
    press(button(page, "Policy 2"))
    at("the loser tells")
    send("The outcome", "Tell it")
    at("stealing the boat")
    expect(page.locator("[data-pointed]")).to_have_text("Conflict")
    press(button(page, "Conflict"))
    expect(page.get_by_role("dialog")).to_contain_text("stealing the boat")
    look("challenge")
    press(page.get_by_text("Or with Temper or Divine"))
    press(button(page, "Divine 3"))
    expect(page.get_by_role("dialog")).to_contain_text("would beat anything but your Blade")
    press(button(page, "Blade 4"))
    at("Four against four")
    expect(page.get_by_label("The stage")).to_contain_text("My brother, asleep by the fire")
    if pay:
        press(button(page, "Ascend"))
        at("your Divine falls")
        press(button(page, "Go on"))
    else:
        press(button(page, "Decline"))
        at("So he pays")
        send("The outcome", "Tell it")
    at("whatever you swear")
    expect(page.locator("[data-pointed]")).to_have_text("Oath")
    press(button(page, "Oath").first)
    expect(page.get_by_role("dialog")).to_contain_text("Corvin must believe it")
    look("oath")
    send("What do you swear?", "Swear it")
    at("your words are kept")
    expect(page.get_by_label("On stage")).to_contain_text("believes")
    press(button(page, "Go on"))
    at("That was a scene")
