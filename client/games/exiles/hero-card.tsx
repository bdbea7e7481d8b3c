import type { ComponentChildren } from "preact";
import type { ExilesView, HeroView } from "../../api.gen";
import { capitalised, cx } from "../../kit";
import { Emblem, Figure, GIFT_NAMES } from "./figures";
import { heroAt } from "./names";

const COSTS = { loyalty: "betrayed", legacy: "a lie", token: "lost" } as const;

interface Props {
  view: Pick<ExilesView, "seats" | "heroes">;
  /** A hero who is still being made has only part of a sheet. */
  hero: Partial<HeroView> & Pick<HeroView, "seat">;
  player?: string | null;
  children?: ComponentChildren;
}

export function HeroCard({ view, hero, player, children }: Props) {
  const rescuer = heroAt(view, hero.redeemed_by ?? null);
  const states = [
    hero.fallen && <span class="badge accent">Fallen</span>,
    hero.dead && <span class="badge">Dead</span>,
    rescuer && <span class="badge good">Redeemed</span>,
    hero.away && <span class="badge">Away</span>,
    hero.exile !== null && !hero.in_play && <span class="badge">From the next act</span>,
  ];
  return (
    <div class={cx("hero-card", hero.dead && "dead")}>
      <div class="hero-head">
        <Figure view={view} seat={hero.seat} />
        <div>
          <h3 dir="auto">{hero.name}</h3>
          <p class="row small muted">
            {player && player !== hero.name && <bdi>played by {player}</bdi>}
            {states}
          </p>
        </div>
      </div>
      <ul class="gifts bare-list">
        {GIFT_NAMES.map((gift) => (
          <li key={gift}>
            <Emblem gift={gift} />
            <span>{capitalised(gift)}</span> <b>{hero[gift]}</b>
          </li>
        ))}
      </ul>
      <dl>
        {(["loyalty", "legacy", "token"] as const).map((cost) => {
          const words = hero[cost] || <i class="muted">unwritten</i>;
          return (
            <div key={cost}>
              <dt>{capitalised(cost)}</dt>
              <dd dir="auto">
                {hero.paid?.includes(cost) ? (
                  <>
                    <s>{words}</s> <i class="fate">{COSTS[cost]}</i>
                  </>
                ) : (
                  words
                )}
              </dd>
            </div>
          );
        })}
        <div>
          <dt>Exile</dt>
          <dd dir="auto">
            {hero.exile || <i class="muted">{hero.exile === null ? "not yet told" : "unwritten"}</i>}
            {hero.wants_another && <i class="fate"> Another is asked for.</i>}
            {rescuer && <i class="muted"> {rescuer.name} found the way home.</i>}
          </dd>
        </div>
      </dl>
      {children}
    </div>
  );
}
