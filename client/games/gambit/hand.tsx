import type { GambitView } from "../../api.gen";
import { cx, toast } from "../../kit";
import { Card } from "./card";
import { rove } from "./keyboard";
import { bySuit, cardName } from "./names";

interface Props {
  view: GambitView;
  playable: string[];
  suggested?: unknown;
  /** Without it the hand is only looked at. */
  onPlay?: (card: string) => void;
}

export function Hand({ view, playable, suggested, onPlay }: Props) {
  const cards = bySuit(view.hand);
  const shape = { "--count": cards.length, "--row": cards.length > 7 ? Math.ceil(cards.length / 2) : 7 };
  if (!onPlay) {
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
        const legal = playable.includes(card);
        const risky = legal && view.warning?.cards.includes(card);
        const notes = [risky && "may take a fourth trick", card === suggested && "suggested"];
        return (
          <button
            key={card}
            type="button"
            class={cx(risky && "risky", card === suggested && "suggested")}
            style={{ "--turn": i - (cards.length - 1) / 2 }}
            aria-label={[cardName(card), ...notes].filter(Boolean).join(", ")}
            aria-disabled={!legal}
            tabIndex={card === (first ?? cards[0]) ? 0 : -1}
            data-card={card}
            data-zone="hand"
            data-first={card === first || undefined}
            onClick={() => (legal ? onPlay(card) : toast(view.bar ?? "Not that card, just now."))}
          >
            <Card card={card} />
          </button>
        );
      })}
    </div>
  );
}
