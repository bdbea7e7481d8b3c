import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { You } from "../../api.gen";
import { forgetStored, url } from "../../kit";

export interface SectionProps {
  you: You;
  reload(): void;
}

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  const id = useId();
  return (
    <section class="panel stack" aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {children}
    </section>
  );
}

/** Whether the server keeps anything for this device. */
export const isKnown = (you: You): boolean => you.devices.length > 0;

export type News = "signed-in" | "signed-out" | "erased";

/** Loads the page afresh, once this device has become someone else. `forget` drops their unsent words too. */
export function startAgain(news: News, { forget }: { forget: boolean }): Promise<never> {
  if (forget) forgetStored();
  history.replaceState(null, "", url(`you#${news}`));
  location.reload();
  return new Promise(() => {});
}
