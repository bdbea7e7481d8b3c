// How a piece of homework, and a pupil's standing in it, are named on both their screens.
import type { HomeworkMark, HomeworkView } from "../../api.gen";
import { cx, plural } from "../../kit";

export const AIMS = { learn: "Learn", understand: "Understand" } as const;

const STATUSES = {
  done: { label: "Done", tone: "good" },
  late: { label: "Done late", tone: "gold" },
  overdue: { label: "Overdue", tone: "accent" },
  begun: { label: "Unfinished", tone: "" },
  waiting: { label: "Not begun", tone: "" },
  excused: { label: "Not set", tone: "" },
} as const;

function StatusBadge({ status }: { status: HomeworkMark["status"] }) {
  return <span class={cx("badge", STATUSES[status].tone)}>{STATUSES[status].label}</span>;
}

/** The mark, once there is anything to mark, beside whether the work was finished. */
export function Mark({ mark, status }: HomeworkMark) {
  return (
    <span class="homework-mark">
      {mark !== null && status !== "waiting" && <b>{mark}%</b>} <StatusBadge status={status} />
    </span>
  );
}

export const isFinished = ({ status }: HomeworkMark): boolean => status === "done" || status === "late";

export const named = ({ aim, title }: HomeworkView): string => `${AIMS[aim]}: ${title}`;

export const sized = (aim: HomeworkView["aim"], questions: number): string =>
  aim === "learn"
    ? `${plural(questions, "line")} to say by heart`
    : `${plural(questions, "meaning")} to choose`;

/** The last second of a day such as "2027-01-08", on this device's clock. */
export const endOf = (day: string): Date => new Date(`${day}T23:59:59`);

export const dayName = (moment: Date): string =>
  moment.toLocaleDateString("en-GB", {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: Math.abs(moment.getTime() - Date.now()) > 180 * 86_400_000 ? "numeric" : undefined,
  });

export const dueOn = ({ due }: HomeworkView): string => `due ${dayName(endOf(due))}`;
