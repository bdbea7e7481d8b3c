import type { ComponentType } from "preact";
import { LessonSection } from "./lessons/section";
import { HomeworkSection } from "./marks/homework-section";
import { MarksSection } from "./marks/marks-section";
import { ModerationSection } from "./moderation/moderation-section";
import { PupilsSection } from "./pupils/pupils-section";
import type { SectionProps } from "./section";

/** The tabs of the teacher's page, in order. The open one's id is `?tab=` in the address. */
export const SECTIONS: { id: string; label: string; Section: ComponentType<SectionProps> }[] = [
  { id: "lesson", label: "Lesson", Section: LessonSection },
  { id: "pupils", label: "Pupils", Section: PupilsSection },
  { id: "words", label: "Talk and scripts", Section: ModerationSection },
  { id: "homework", label: "Homework", Section: HomeworkSection },
  { id: "marks", label: "Marks", Section: MarksSection },
];
