import type { ComponentChildren } from "preact";
import { Fleuron, Icon } from "./art";
import { copy } from "./browser";
import { toast } from "./overlays";

export function Waiting({ children }: { children: ComponentChildren }) {
  return (
    <div class="waiting" role="status">
      <Fleuron />
      <p>{children}</p>
    </div>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <Fleuron />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

interface Copying {
  text: string;
  class?: string;
  children: ComponentChildren;
}

export function CopyButton({ text, class: className = "btn", children }: Copying) {
  const press = async () =>
    toast(
      (await copy(text)) ? "Copied." : "This browser will not copy. Select the text and copy it by hand.",
    );
  return (
    <button type="button" class={className} onClick={press}>
      <Icon name="copy" />
      {children}
    </button>
  );
}
