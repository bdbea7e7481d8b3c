// Rewording a hero's sheet.
import { capitalised, DraftField, Refusal, Sheet } from "../../kit";
import { LIMITS, useScreen, useSheetMove } from "./context";
import { useEditDraft } from "./edit-draft";
import { Inspire } from "./inspire";
import { heroAt } from "./names";

const TOPICS = { name: "names", loyalty: "loyalties", legacy: "legacies", token: "tokens" } as const;
const PARTS = Object.keys(TOPICS) as (keyof typeof TOPICS)[];

export function RewriteSheet() {
  const context = useScreen();
  const hero = heroAt(context.view, context.seat);
  const { send, error } = useSheetMove();
  const drafts = {
    name: useEditDraft(context, "name", hero?.named ? hero.name : ""),
    loyalty: useEditDraft(context, "loyalty", hero?.loyalty ?? ""),
    legacy: useEditDraft(context, "legacy", hero?.legacy ?? ""),
    token: useEditDraft(context, "token", hero?.token ?? ""),
  };
  const rewrite = async () => {
    const { name, loyalty, legacy, token } = drafts;
    const sheet = { name: name.text, loyalty: loyalty.text, legacy: legacy.text, token: token.text };
    if (await send({ move: "rewrite", ...sheet })) for (const part of PARTS) drafts[part].clear();
  };
  return (
    <Sheet title="Correct your sheet" onClose={() => context.show(null)}>
      <div class="stack">
        {PARTS.map((part) => (
          <DraftField
            key={part}
            draft={drafts[part]}
            label={capitalised(part)}
            maxLength={part === "name" ? LIMITS.name : LIMITS.phrase}
          >
            <Inspire draft={drafts[part]} from={[TOPICS[part]]} compact />
          </DraftField>
        ))}
        <Refusal error={error} />
        <button type="button" class="btn primary" onClick={rewrite}>
          Correct it
        </button>
      </div>
    </Sheet>
  );
}
