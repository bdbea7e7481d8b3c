import type { ComponentChildren } from "preact";
import { useErrorBoundary, useRef } from "preact/hooks";
import { Empty, Icon, url, useResize } from "../kit";
import "./bar.css";

interface Props {
  title: string;
  /** Buttons, at the bar's end. */
  tools?: ComponentChildren;
  /** Strips that stay under the bar. */
  children?: ComponentChildren;
}

/** The top of a table or a record. It keeps --bar at its own height, so a game can fill the rest. */
export function Bar({ title, tools, children }: Props) {
  const top = useRef<HTMLDivElement>(null);
  useResize(top, ({ offsetHeight }) =>
    document.documentElement.style.setProperty("--bar", `${offsetHeight}px`),
  );
  return (
    <div ref={top} class="table-top no-print">
      <div class="table-bar">
        <a class="btn quiet icon" href={url()} aria-label="Revels: home">
          <Icon name="ship" />
        </a>
        <h1>{title}</h1>
        {tools}
      </div>
      {children}
    </div>
  );
}

export function NeedsReload() {
  return (
    <Empty title="This page has lost its place">
      <p>Nothing is lost. Reload it to go on.</p>
      <button type="button" class="btn primary" onClick={() => location.reload()}>
        Reload
      </button>
    </Empty>
  );
}

/** Holds a game's screen. If that fails to draw, the bar and its ways out still work. */
export function GameArea({ children }: { children: ComponentChildren }) {
  const [error] = useErrorBoundary(reportError.bind(window));
  return <div class="game-area">{error ? <NeedsReload /> : children}</div>;
}
