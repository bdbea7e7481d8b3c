import type { ComponentChildren } from "preact";
import type { GambitEnding } from "../../api.gen";
import { cx, RuleLink } from "../../kit";
import { Card } from "./card";
import { useScreen } from "./context";
import { CARD_OF, SEATS } from "./names";
import { Lesson, RequestMeaning } from "./trade-request";

interface Props {
  ending: GambitEnding;
  children?: ComponentChildren;
}

export function Ending({ ending, children }: Props) {
  const { view, live } = useScreen();
  const won = (seat: string) => view.safe.some((winner) => winner === seat);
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
      <ul class="whys bare-list">
        {order.map((seat) => (
          <li key={seat} class={cx(won(seat) && "won")}>
            {ending.whys[seat]}
          </li>
        ))}
        <li class="small">
          <RuleLink rule={ending.rule} />
        </li>
      </ul>
      {children}
      {live && ending.missed.length > 0 && (
        <details class="missed">
          <summary>Lines that you could not follow</summary>
          {ending.missed.map((request) => (
            <div key={request.n} class="stack tight">
              <p translate={false}>
                {request.line?.match?.passage} <b>{request.sequel?.text}</b>
              </p>
              <RequestMeaning request={request} />
              <Lesson seat={view.seat} request={request} />
            </div>
          ))}
        </details>
      )}
    </section>
  );
}
