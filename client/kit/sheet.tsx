import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./icon-button";
import { hostOverlays } from "./overlays";
import { cx } from "./words";

interface Props {
  title: string;
  /** Without it the sheet cannot be dismissed. */
  onClose?: () => void;
  wide?: boolean;
  class?: string;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is drawn. */
export function Sheet({ title, onClose, wide, class: className, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const host = useRef<HTMLDivElement>(null);
  const pressedOutside = useRef(false);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    if (!element || !host.current) return;
    const opener = document.activeElement;
    element.showModal();
    element.querySelector<HTMLElement>("[autofocus], [data-focus]")?.focus();
    const release = hostOverlays(host.current);
    return () => {
      release();
      element.close();
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape is the keyboard's way to the same end
    <dialog
      ref={dialog}
      class={cx("sheet", wide && "wide", className)}
      aria-labelledby={id}
      onCancel={(event) => {
        if (event.target !== dialog.current) return;
        event.preventDefault();
        onClose?.();
      }}
      onClose={() => {
        // A second Escape closes a dialog whatever the page wants.
        if (dialog.current?.isConnected && !dialog.current.open) dialog.current.showModal();
      }}
      onPointerDown={(event) => {
        pressedOutside.current = event.target === dialog.current;
      }}
      onClick={(event) => pressedOutside.current && event.target === dialog.current && onClose?.()}
    >
      <div class="sheet-head">
        <h2 id={id}>{title}</h2>
        {onClose && <IconButton icon="close" label="Close" onClick={onClose} />}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div class="sheet-body" tabIndex={0}>
        {children}
      </div>
      <div class="sheet-foot" />
      <div ref={host} />
    </dialog>
  );
}
