import type { ComponentType } from "preact";
import type { PupilView } from "../api.gen";
import { YourLesson } from "./lesson";
import { OwnMarks } from "./marks";

/** The parts of a pupil's page, in order. One with nothing to show draws nothing. */
export const SECTIONS: ComponentType<{ pupil: PupilView }>[] = [YourLesson, OwnMarks];
