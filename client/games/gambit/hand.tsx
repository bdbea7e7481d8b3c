import { cx, toast } from "../../kit";
import { Card } from "./card";
import { useScreen } from "./context";
import { rove } from "./keyboard";
import { choices } from "./move-types";
import { bySuit, cardName } from "./names";

/** Unless `active`, the hand is only looked at. */
export function Hand({ active }: { active: boolean }) {
  const { view, legal, move, suggest } = useScreen();
  const playable = choices(legal, "play", "card");
  const suggested = suggest?.move === "play" && suggest.card;
  const cards = bySuit(view.hand);
  const shape = { "--count": cards.length, "--row": cards.length > 7 ? Math.ceil(cards.length / 2) : 7 };
  if (!move || !active) {
    return (
      <ul class="hand resting bare-list" aria-label="Your hand" style={shape}>
        {cards.map((card) => (
          <li key={card} class={cx(card === suggested && "suggested")} data-card={card} data-zone="hand">
            <Card card={card} />
          </li>
        ))}
      </ul>
    );
  }
  const first = cards.find((card) => playable.includes(card));
  return (
    <div
      class={cx("hand", first && "to-play")}
      role="toolbar"
      aria-label="Your hand"
      style={shape}
      onKeyDown={rove}
    >
      {cards.map((card, i) => {
        const allowed = playable.includes(card);
        const risky = allowed && view.warning?.cards.includes(card);
        const notes = [risky && "may take a fourth trick", card === suggested && "suggested"];
        return (
          <button
            key={card}
            type="button"
            class={cx(risky && "risky", card === suggested && "suggested")}
            style={{ "--turn": i - (cards.length - 1) / 2 }}
            aria-label={[cardName(card), ...notes].filter(Boolean).join(", ")}
            aria-disabled={!allowed}
            tabIndex={card === (first ?? cards[0]) ? 0 : -1}
            data-card={card}
            data-zone="hand"
            data-first={card === first || undefined}
            onClick={() =>
              allowed ? move({ move: "play", card }) : toast(view.bar ?? "Not that card, just now.")
            }
          >
            <Card card={card} />
          </button>
        );
      })}
    </div>
  );
}
