"""House rules in words, for whatever prints them."""

from revels.games.gambit.cards import counted
from revels.games.gambit.options import Options


def house_rules(options: Options) -> list[str]:
    """A sentence for each way in which these options change who wins the game as printed."""
    rules = []
    if options.least_tricks:
        rules.append(f"Nobody wins with fewer than {counted(options.least_tricks, 'trick')}.")
    elif not options.empty_pile_wins:
        rules.append("Nobody wins without a trick.")
    if options.suit_target:
        rules.append(f"Miranda and Caliban also win with {options.suit_target} of their suit.")
    if options.sole_winner:
        rules.append("You win only as your own turn in Act III ends, and you win alone.")
    return rules
