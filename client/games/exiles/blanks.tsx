// Filling in what was said aloud or skipped, at any time.
import { useState } from "preact/hooks";
import type { Blank } from "../../api.gen";
import { type ApiError, DraftField, Refusal, Sheet, useDraft, useLoad, Waiting } from "../../kit";
import { LIMITS, useScreen } from "./context";
import type { Move } from "./move-types";
import { heroAt, numeral } from "./names";
import { RewriteSheet } from "./rewrite";

const nameOf = ({ line, move }: Blank) => `${line}:${move.move}:${move.part}`;

function BlankField({ blank }: { blank: Blank }) {
  const { move, live } = useScreen();
  const draft = useDraft(`${live?.id}:blank:${nameOf(blank)}`);
  const [error, setError] = useState<ApiError>();
  const fill = (text: string) =>
    move?.({ ...blank.move, text } as Move, { seat: String(blank.move.seat), onRefusal: setError });
  return (
    <li>
      <p class="small direction">{blank.about}</p>
      <DraftField
        draft={draft}
        label={blank.question}
        multiline
        rows={1}
        maxLength={blank.move.part ? LIMITS.phrase : LIMITS.text}
        send="Add"
        onSend={fill}
      />
      <Refusal error={error} />
    </li>
  );
}

export function BlanksSheet() {
  const { live, view, seat, show } = useScreen();
  const { data: blanks, error } = useLoad("/api/tables/{table_id}/blanks", {
    path: { table_id: live?.id ?? "" },
    again: view.moves,
  });
  const place = ({ act, scene }: Blank) =>
    scene ? `Act ${numeral(act)}, Scene ${scene}` : "Before the play";
  const hero = heroAt(view, seat);
  const unwritten = hero && !(hero.named && hero.loyalty && hero.legacy && hero.token);
  return (
    <Sheet title="Fill in the blanks" onClose={() => show(null)}>
      <div class="stack blanks">
        <Refusal error={error} />
        {!blanks && !error && <Waiting>Looking through the script…</Waiting>}
        {blanks && (
          <p class="muted">
            {blanks.length
              ? "A line for any of these puts it in the playscript. Leave as many as you like."
              : "The script has no blanks that are yours to fill."}
          </p>
        )}
        {unwritten && (
          <button type="button" class="btn" onClick={() => show(<RewriteSheet />)}>
            Finish your hero’s sheet
          </button>
        )}
        {[...new Set(blanks?.map(place))].map((title) => (
          <div key={title} class="stack tight">
            <h3>{title}</h3>
            <ul class="bare-list stack">
              {blanks?.map(
                (blank) => place(blank) === title && <BlankField key={nameOf(blank)} blank={blank} />,
              )}
            </ul>
          </div>
        ))}
      </div>
    </Sheet>
  );
}
