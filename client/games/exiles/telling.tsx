// Asking for the few words that keep a story on paper: how a price was lost, and what happened in a scene.

import type { PriceView } from "../../api.gen";
import { capitalised, DraftField, Refusal, Sheet, useDraft, useStored } from "../../kit";
import { Speak } from "../../study/lines";
import { LIMITS, ownKey, useScreen, useSeatDraft, useSheetMove } from "./context";
import { heroAt } from "./names";

const HOW = { loyalty: "betrayed", legacy: "shown to be a lie", token: "lost" };

function LossForm({ loss: { seat, cost, words }, onSkip }: { loss: PriceView; onSkip(): void }) {
  const context = useScreen();
  const { move, aloud, view } = context;
  const draft = useDraft(ownKey({ ...context, seat }, `loss:${cost}`));
  const tell = (text: string) => move?.({ move: "loss", cost, text }, { seat });
  const whose = seat === context.seat ? "your" : `${heroAt(view, seat)?.name}’s`;
  return (
    <div class="loss" data-holds-bots>
      <DraftField
        draft={draft}
        label={
          <>
            How was {whose} {capitalised(cost)} {HOW[cost]}?
          </>
        }
        placeholder={words && `“${words}”`}
        multiline
        rows={1}
        maxLength={LIMITS.text}
        onSend={tell}
      >
        <button type="button" class="btn" onClick={() => (draft.text.trim() ? draft.send(tell) : onSkip())}>
          {draft.text.trim() ? "Tell how" : aloud ? "Skip" : "Later"}
        </button>
      </DraftField>
    </div>
  );
}

/** For any hero on this device, once the conflict is over. What is skipped becomes a blank. */
export function useLoss() {
  const { view, live } = useScreen();
  const [skipped, setSkipped] = useStored<string[]>(`${live?.id}:losses`, []);
  const name = ({ seat, cost }: PriceView) => `${seat}:${cost}`;
  const loss = view.heroes
    .map((hero) => hero.loss)
    .find((each) => each && live?.table.held.includes(each.seat) && !skipped.includes(name(each)));
  if (!loss || view.conflict) return null;
  return <LossForm key={name(loss)} loss={loss} onSkip={() => setSkipped([...skipped, name(loss)])} />;
}

function SummarySheet() {
  const { show } = useScreen();
  const draft = useSeatDraft("close");
  const { send, error } = useSheetMove();
  const close = (text: string) => send({ move: "close", text });
  return (
    <Sheet title="What happened?" onClose={() => show(null)}>
      <div class="say-line">
        <DraftField
          draft={draft}
          label="The scene, in one line"
          hint="It goes in the playscript. If you skip it, anyone can fill it in later."
          multiline
          maxLength={LIMITS.text}
          onSend={close}
        />
        <Refusal error={error} />
        <Speak onHeard={(text) => draft.set(`${draft.text} ${text}`.trim())}>
          <button type="button" class="btn primary" onClick={() => draft.send(close)}>
            {draft.text.trim() ? "Close the scene" : "Skip and close"}
          </button>
        </Speak>
      </div>
    </Sheet>
  );
}

/** Closes the scene, first asking what happened in it if it was played aloud. */
export function useClosing(close: () => unknown) {
  const { aloud, show } = useScreen();
  return aloud ? () => show(<SummarySheet />) : close;
}
