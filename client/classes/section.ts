import type { ClassView } from "../api.gen";
import type { ClassAction } from "./table-card";

/** Milliseconds between looks at what changes during a lesson. */
export const OFTEN = 3000;

/** What each tab of the teacher's page is given. */
export interface SectionProps {
  id: string;
  /** Empty unless the page was opened by the class's private link. */
  classKey: string;
  /** Kept fresh. */
  view: ClassView;
  /** Goes into every call to the class's routes. */
  at: { path: { class_id: string }; headers: Record<string, string> };
  /** Rejects with the refusal. */
  send(action: ClassAction): Promise<void>;
  /** As `send`, but shows a refusal as a toast. */
  act(action: ClassAction): Promise<unknown>;
}
