import type { ApiError } from "../../kit";
import type { Placed, Selection } from "./address";

export const OPENING: Selection = { scene: "1.1" };

/** The pickers make only sound selections, so one that the server refuses came from a link. */
export const isBadLink = (error?: ApiError): boolean => error?.status === 422;

export function BadLink({ visit }: Pick<Placed, "visit">) {
  return (
    <div class="stack tight">
      <p class="notice" role="alert">
        That link names no passage of the play. It may have been cut short or mistyped: ask for it again.
      </p>
      <button type="button" class="btn primary" onClick={() => visit({ selection: OPENING })}>
        Choose a passage
      </button>
    </div>
  );
}
