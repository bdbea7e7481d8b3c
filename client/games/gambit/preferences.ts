// What this browser's owner has chosen for the card table.
import { stored, useStored } from "../../kit";

const FOUR_COLOURS = "gambit:four-colours";
const SOUND = "gambit:sound";
const FORCED_CARDS = "gambit:forced-cards";
const GUESSING = "gambit:guessing";

// On the root, so that a card anywhere on the page follows it.
const paint = (four: boolean) => document.documentElement.toggleAttribute("data-four-colours", four);
paint(stored(FOUR_COLOURS, false));

export function useFourColours(): [boolean, (on: boolean) => void] {
  const [on, set] = useStored(FOUR_COLOURS, false);
  return [
    on,
    (four) => {
      set(four);
      paint(four);
    },
  ];
}

export const useForcedCards = () => useStored(FORCED_CARDS, true);
/** For the games that this browser starts against bots. */
export const useGuessing = () => useStored(GUESSING, true);
export const guessesAlong = (): boolean => stored(GUESSING, true);
export const useSound = () => useStored(SOUND, false);
export const soundIsOn = (): boolean => stored(SOUND, false);
