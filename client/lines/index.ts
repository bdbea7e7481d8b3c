import "./lines.css";

export { RehearseFor, RehearseLine } from "./rehearse";
export { SayLine, Speak } from "./speak";
export { NextLine, Passage, PlaceLink, placeUrl, Verdict, Verse } from "./verdict";
