import type { ClassView } from "../api.gen";
import type { Call } from "../kit/api";

export type ClassAction = Call<"post", "/api/classes/{class_id}/actions">["body"];

/** Milliseconds between looks at what changes during a lesson. */
export const OFTEN = 3000;

/** What each tab of the teacher's page is given. */
export interface SectionProps {
  id: string;
  /** Kept fresh. */
  view: ClassView;
  /** Goes into every call to the class's routes. */
  at: { path: { class_id: string } };
  /** Rejects with the refusal. */
  send(action: ClassAction): Promise<void>;
  /** As `send`, but shows a refusal as a toast. */
  act(action: ClassAction): Promise<unknown>;
}
