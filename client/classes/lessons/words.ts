import type { ListedLesson } from "../../api.gen";

export const lessonName = ({ number, title }: ListedLesson) => `Lesson ${number}${title ? `: ${title}` : ""}`;

export const dayOf = (at: number) =>
  new Date(at * 1000).toLocaleDateString("en-GB", { weekday: "short", day: "numeric", month: "short" });
