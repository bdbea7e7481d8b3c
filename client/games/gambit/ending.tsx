import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { GambitEnding } from "../../api.gen";
import { cx, plural, url } from "../../kit";
import type { Live } from "../../kit/game";
import { HearIt } from "../../kit/voice-controls";
import { Card } from "./card";
import { useScreen } from "./context";
import { CARD_OF, nameOf, SEATS } from "./names";
import { Reaction } from "./reaction";
import { Lesson, RequestMeaning, revealed } from "./trade-request";

interface Props {
  ending: GambitEnding;
  children?: ComponentChildren;
}

/** How many lines each person followed. */
function Followed({ lines, live: { table } }: { lines: GambitEnding["lines"]; live: Live }) {
  const rows = table.seats.flatMap(({ id, played_by }) => {
    const count = lines[id];
    if (!count?.tried || !played_by.length) return [];
    const who = id === table.seat ? "You" : `${played_by.at(-1)} (${nameOf(id)})`;
    return (
      <li key={id}>
        <bdi>{who}</bdi> followed <b>{count.followed}</b> of {plural(count.tried, "line")}.{" "}
        {id === table.seat && <a href={url("collection")}>Your collection</a>}
      </li>
    );
  });
  if (!rows.length) return null;
  return (
    <ul class="followed bare-list" aria-label="Lines followed">
      {rows}
    </ul>
  );
}

export function Ending({ ending, children }: Props) {
  const { view, live } = useScreen();
  // The ending is put above the table, and a browser would keep the table in sight instead.
  useLayoutEffect(() => void (live && scrollTo(0, 0)), []);
  const won = (seat: string) => view.safe.some((winner) => winner === seat);
  // A stage’s story comes before the reasons.
  const isStage = !!live?.table.stage;
  const order = [...view.safe, ...SEATS.filter((seat) => !won(seat))];
  return (
    <section class="ending framed" aria-label="The ending">
      {view.safe.length > 0 && (
        <div class="winners">
          {view.safe.map((seat) => (
            <Card key={seat} card={CARD_OF[seat]} />
          ))}
        </div>
      )}
      {view.seat && live && <p class="caps">{won(view.seat) ? "You have won" : "Not this time"}</p>}
      <h2 tabIndex={-1} data-first>
        {ending.headline}
      </h2>
      {ending.reactions.map((reaction) => (
        <Reaction key={reaction.seat} reaction={reaction} />
      ))}
      {isStage && children}
      <ul class="whys bare-list">
        {order.map((seat) => (
          <li key={seat} class={cx(won(seat) && "won")}>
            {ending.whys[seat]}
          </li>
        ))}
      </ul>
      {live && <Followed lines={ending.lines} live={live} />}
      {!isStage && children}
      {live && ending.missed.length > 0 && (
        <details class="missed">
          <summary>Lines that you could not follow</summary>
          {ending.missed.map((request) => (
            <div key={request.n} class="stack tight">
              <p translate={false} data-say={`${request.line?.match?.passage} ${revealed(request)}`}>
                {request.line?.match?.passage} <b>{revealed(request)}</b>
              </p>
              <HearIt what=".stack" />
              <RequestMeaning request={request} />
              <Lesson seat={view.seat} request={request} />
            </div>
          ))}
        </details>
      )}
    </section>
  );
}
