// Names for the cards and characters, as the screen says and shows them.
import type { GambitPlayer } from "../../api.gen";
import { capitalised } from "../../kit";

export type Seat = GambitPlayer["seat"];

export const SEATS: readonly Seat[] = ["prospero", "miranda", "ariel", "caliban"];
export const CARD_OF: Record<Seat, string> = { prospero: "KS", miranda: "QH", ariel: "JD", caliban: "2C" };
export const NAMED: Record<string, string> = {
  KS: "Prospero",
  QH: "Miranda",
  JD: "Ariel",
  "2C": "Caliban",
  KC: "Naples",
  JH: "Ferdinand",
};

/** Black and red by turns, so that neighbouring suits never run together. */
export const SUITS = ["S", "H", "C", "D"] as const;
export type Suit = (typeof SUITS)[number];
export const SUIT_NAMES: Record<Suit, string> = { S: "spades", H: "hearts", C: "clubs", D: "diamonds" };
const RANK_NAMES: Record<string, string> = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };

export const nameOf = (seat: string): string => capitalised(seat);
export const suitOf = (card: string): Suit => card.charAt(1) as Suit;
export const rankOf = (card: string): string => card.charAt(0).replace("T", "10");
export const rankName = (card: string): string => RANK_NAMES[card.charAt(0)] ?? card.charAt(0);
export const cardName = (card: string): string => `${rankName(card)} of ${SUIT_NAMES[suitOf(card)]}`;
export const ofSuit = (cards: readonly string[], suit: Suit): string[] =>
  cards.filter((card) => suitOf(card) === suit);
export const bySuit = (cards: readonly string[]): string[] => SUITS.flatMap((suit) => ofSuit(cards, suit));

const SIDES = ["south", "west", "north", "east"] as const;

/** Where a seat is drawn: `near` sits south, and play goes clockwise. */
export const sideOf = (seat: Seat, near: Seat): string =>
  SIDES[(SEATS.indexOf(seat) - SEATS.indexOf(near) + 4) % 4] ?? "south";
