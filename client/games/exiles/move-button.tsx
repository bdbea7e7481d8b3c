// A button for a move, which says why when the move cannot be made.
import type { ComponentChildren } from "preact";
import type { BarView, Waive } from "../../api.gen";
import { cx, Refusal, RuleLink, Sheet } from "../../kit";
import { useScreen, useSheetMove } from "./context";

function WhyNot({ bar }: { bar: BarView }) {
  const { show, alone } = useScreen();
  const { send, error } = useSheetMove();
  return (
    <Sheet title="Not yet" onClose={() => show(null)}>
      <div class="stack">
        <p>
          {bar.message} {bar.rule && <RuleLink rule={bar.rule} />}
        </p>
        <Refusal error={error} />
        {bar.waivable && (
          <button
            type="button"
            class="btn"
            onClick={() => send({ move: "waive", rule: bar.rule as Waive["rule"] })}
          >
            {alone ? "Waive this, once" : "Ask the table to waive this, once"}
          </button>
        )}
      </div>
    </Sheet>
  );
}

interface Props {
  /** The move's key among the view's bars. */
  name: string;
  class?: string;
  onClick(): void;
  children: ComponentChildren;
}

export function MoveButton({ name, class: className, onClick, children }: Props) {
  const { view, show } = useScreen();
  const bar = view.offers?.barred[name];
  return (
    <button
      type="button"
      class={cx("btn", bar ? "barred" : className)}
      onClick={() => (bar ? show(<WhyNot bar={bar} />) : onClick())}
    >
      {children}
      {bar && <span class="sr-only"> (not yet: press to hear why)</span>}
    </button>
  );
}
