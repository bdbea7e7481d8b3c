import { useState } from "preact/hooks";
import type { GambitRequest, ReviewStep } from "../../../api.gen";
import { MeaningOf } from "../../../study/lines";
import { nameOf } from "../names";
import { quotedIn } from "../trade-request";

function Recited({ request }: { request: GambitRequest }) {
  const [opened, setOpened] = useState(false);
  const quoted = quotedIn(request);
  if (!quoted) return null;
  const { by, target, result } = request;
  return (
    <details onToggle={() => setOpened(true)}>
      <summary>
        <span translate={false}>{quoted.text}</span>
      </summary>
      <div class="stack tight">
        <p class="small muted">
          {nameOf(by)} recited it to {nameOf(target)}
          {result === "answered" ? ", who gave the next line." : ", and made the trade."}
        </p>
        {opened && <MeaningOf {...quoted} quote />}
      </div>
    </details>
  );
}

/** Every line that was recited in the game, with what it means. */
export function LinesRecited({ steps }: { steps: ReviewStep[] }) {
  const decided = steps.flatMap(({ view: { request } }) =>
    request?.line?.accepted && quotedIn(request) ? request : [],
  );
  const requests = [...new Map(decided.map((request) => [request.line?.text, request])).values()];
  if (!requests.length) return null;
  return (
    <section class="review-lines" aria-labelledby="recited">
      <h2 id="recited">The lines, and what they mean</h2>
      {requests.map((request) => (
        <Recited key={request.n} request={request} />
      ))}
    </section>
  );
}
