// One printed page, and the parts that several pages share.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { cx, Headpiece } from "./index";

interface Props {
  label: string;
  class?: string;
  /** The line at the foot. */
  imprint: ComponentChildren;
  children: ComponentChildren;
}

/** On a screen it is the same page, shrunk to fit. */
export function PrintPage({ label, class: className, imprint, children }: Props) {
  const mount = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const frame = mount.current as HTMLElement;
    const page = frame.firstElementChild as HTMLElement;
    const watcher = new ResizeObserver(() =>
      frame.style.setProperty("--fit", String(frame.clientWidth / (page.offsetWidth || 1))),
    );
    watcher.observe(frame);
    return () => watcher.disconnect();
  }, []);
  return (
    <div class="leaf-mount" ref={mount}>
      <article class={cx("leaf", className)} aria-label={label}>
        <div class="forme">{children}</div>
        <p class="imprint">
          <span class="caps">Revels</span>
          <span>{imprint}</span>
        </p>
      </article>
    </div>
  );
}

export function TitlePiece({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="title-piece">
      <Headpiece />
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

export function Rubric({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="rubric">
      <h3>{title}</h3>
      {children}
    </div>
  );
}
