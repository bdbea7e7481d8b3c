import "./lines.css";

export { HideWhileReciting } from "./hide-while-reciting";
export {
  closeMeaning,
  ExplainChoices,
  explainWords,
  MeaningButton,
  MeaningNote,
  MeaningOf,
  ModelWritten,
  useCharacterNote,
  usePeople,
} from "./meaning";
export { Initial, PART_OPTIONS, PARTS, type Part, partInAddress } from "./parts";
export { RehearseFor, RehearseLine } from "./rehearse";
export { SayLine, Speak } from "./speak";
export { NextLine, Passage, PlaceLink, placeUrl, Verdict, Verse } from "./verdict";
