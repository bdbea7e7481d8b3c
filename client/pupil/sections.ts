import type { ComponentType } from "preact";
import type { PupilView } from "../api.gen";
import { OwnMarks } from "./marks";

/** The parts of a pupil's page, in order. One with nothing to show draws nothing. */
export const SECTIONS: ComponentType<{ pupil: PupilView }>[] = [
  // One on each line.
  OwnMarks,
];
