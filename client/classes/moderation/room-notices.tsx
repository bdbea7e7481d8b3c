import { plural, useLoad } from "../../kit";
import { OFTEN, type SectionProps } from "../section";

/** Shown above every tab. It quotes nothing, since the page may be on the projector. */
export function RoomNotices({ at, act, onRead }: SectionProps & { onRead?(): void }) {
  const { data: room } = useLoad("/api/classes/{class_id}/room", { ...at, every: OFTEN });
  return (
    <>
      {room?.paused && (
        <div class="notice row spread no-print" role="status">
          <p>The lesson is paused: nobody can move or talk, for as long as you like.</p>
          <button type="button" class="btn small primary" onClick={() => act({ do: "pause", paused: false })}>
            Let them go on
          </button>
        </div>
      )}
      {onRead && room && room.reports > 0 && (
        <div class="notice row spread no-print" role="status">
          <p>You have {plural(room.reports, "report")} to read.</p>
          <button type="button" class="btn small primary" onClick={onRead}>
            Read
          </button>
        </div>
      )}
    </>
  );
}
