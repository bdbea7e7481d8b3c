"""Walks through the guides by clicking, as a newcomer would. `look` is called at each prompt."""

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name)


def prompt(page, words):
    expect(page.get_by_role("region", name="Your guide")).to_contain_text(words)


def card(page, name):
    return page.get_by_role("toolbar", name="Your hand").get_by_role("button", name=name)


def walk_gambit(page, look):
    def at(words):
        prompt(page, words)
        look(words)

    at("You are Ariel")
    button(page, "Go on").click()
    at("Follow suit")
    card(page, "jack of hearts").click(force=True)
    expect(page.locator(".toast")).to_contain_text("Ariel must follow clubs. Rule G3")
    look("refused")
    button(page, "Dismiss").click()
    card(page, "ace of clubs").click()
    at("slipped you a diamond")
    button(page, "Go on").click()
    at("lead your two of spades")
    card(page, "ace of spades").click()
    at("humour me")
    card(page, "2 of spades").click()
    at("may ask for one trade")
    card(page, "ace of spades").click()
    at("Tap your nine of diamonds")
    button(page, "9 of diamonds").click()
    button(page, "5 of spades").click()
    button(page, "Ask Caliban").click()
    at("paid for in Shakespeare")
    button(page, "Where the bee sucks").click()
    at("the diamond is his")
    expect(page.get_by_label("The recitation")).to_contain_text("In a cowslip's bell I lie")
    button(page, "Go on").click()
    at("Be a matchmaker")
    card(page, "jack of hearts").click()
    at("Love at first sight")
    expect(page.locator(".omens")).to_contain_text("Ferdinand has reached Miranda")
    button(page, "Go on").click()
    at("Give his next line")
    button(page, "Lie there, my art").click()
    at("Try again")
    button(page, "drown my book").click()
    at("one last turn")
    expect(page.get_by_label("The recitation")).to_contain_text("The trade is off")
    button(page, "Go on").click()
    at("You win")
    expect(page.get_by_label("The ending")).to_contain_text("Ariel has no diamonds among 8 won cards.")


def walk_exiles(page, look, *, pay):
    def at(words):
        prompt(page, words)
        look(words)

    def send(field, name):
        expect(page.get_by_label(field, exact=True)).not_to_be_empty()
        button(page, name).click()

    at("You are Isolde")
    button(page, "Go on").click()
    at("four gifts")
    button(page, "Go on").click()
    at("Most of the game is talk")
    send("Your line", "Send")
    at("the higher gift wins")
    button(page, "Policy 2").click()
    at("the loser tells")
    send("The outcome", "Tell it")
    at("stealing the boat")
    expect(page.locator("[data-pointed]")).to_have_text("Conflict")
    button(page, "Conflict").click()
    expect(page.get_by_role("dialog")).to_contain_text("stealing the boat")
    look("challenge")
    button(page, "Divine 3").click()
    expect(page.get_by_role("dialog")).to_contain_text("would beat anything but your Blade")
    button(page, "Blade 4").click()
    at("Four against four")
    expect(page.get_by_label("The stage")).to_contain_text("My brother, asleep by the fire")
    if pay:
        button(page, "Ascend").click()
        at("your Divine falls")
        button(page, "Go on").click()
    else:
        button(page, "Decline").click()
        at("So he pays")
        send("The outcome", "Tell it")
    at("whatever you swear")
    expect(page.locator("[data-pointed]")).to_have_text("Oath")
    button(page, "Oath").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("Corvin must believe it")
    look("oath")
    send("What do you swear?", "Swear it")
    at("your words are kept")
    expect(page.get_by_label("On stage")).to_contain_text("believes")
    button(page, "Go on").click()
    at("That was a scene")
