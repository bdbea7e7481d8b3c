import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Fleuron, Refusal, type useTask, Waiting } from "../../kit";

type EndProps = { title: string; lede: string; children: ComponentChildren };

/** What a drill shows when it has nothing more to ask. Its children are the ways on. */
export function DrillEnd({ title, lede, children }: EndProps) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  return (
    <section class="rest framed title-block">
      <Fleuron />
      <h2 ref={heading} tabIndex={-1}>
        {title}
      </h2>
      <p class="lede">{lede}</p>
      <div class="row centre">{children}</div>
    </section>
  );
}

type DealingProps = { error: ReturnType<typeof useTask>["error"]; waiting: boolean; retry: () => void };

/** Stands in for a card that has not come. */
export function Dealing({ error, waiting, retry }: DealingProps) {
  if (!error) return waiting ? <Waiting>Finding your place…</Waiting> : null;
  return (
    <>
      <Refusal error={error} />
      <button type="button" class="btn" onClick={retry}>
        Try again
      </button>
    </>
  );
}
