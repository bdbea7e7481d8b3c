import { useCharacterNote } from "../../study/lines";

/** Tells a player who their character is, and why they want that suit. */
export const PartNote = ({ seat }: { seat: string }) => <>{useCharacterNote(seat)}</>;
