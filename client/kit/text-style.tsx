// How a player likes the play's words set. text-style.css applies it wherever they appear.
// The server keeps it for the player. The browser's copy lets a page be drawn right at once.
import { useState } from "preact/hooks";
import { api } from "./api";
import { store, stored, useStored } from "./browser";
import { Choice } from "./fields";
import { toast } from "./overlays";
import { Sheet } from "./sheet";
import { VoiceSettings } from "./voice-controls";

const KEY = "text-style";
/** Set from a change until the server has it, so that leaving the page at once loses nothing. */
const UNSENT = "text-style:unsent";
const DEFAULTS = { face: "book", size: "usual", spacing: "usual" };
type TextStyle = typeof DEFAULTS;

const SETTINGS: { name: keyof TextStyle; label: string; options: Record<string, string> }[] = [
  { name: "face", label: "Typeface", options: { book: "Book", plain: "Plain" } },
  { name: "size", label: "Size", options: { usual: "Usual", large: "Large", larger: "Larger" } },
  { name: "spacing", label: "Spacing", options: { usual: "Usual", open: "Open", wide: "Wide" } },
];

function apply() {
  const style = { ...DEFAULTS, ...stored(KEY, DEFAULTS) };
  for (const { name } of SETTINGS) {
    if (style[name] === DEFAULTS[name]) document.documentElement.removeAttribute(`data-${name}`);
    else document.documentElement.setAttribute(`data-${name}`, style[name]);
  }
}

/** Sends the style if it was changed here, and otherwise takes the server's. */
async function exchange() {
  const preferences = await api.get("/api/you/preferences");
  if (!stored(UNSENT, false)) return store(KEY, preferences.text ?? undefined);
  const text = stored(KEY, DEFAULTS);
  await api.put("/api/you/preferences", { body: { ...preferences, text } });
  if (JSON.stringify(text) === JSON.stringify(stored(KEY, DEFAULTS))) store(UNSENT, undefined);
}

let exchanged = Promise.resolve();

function change(style: TextStyle) {
  store(UNSENT, true);
  store(KEY, style);
  exchanged = exchanged.then(exchange).catch(toast);
}

/** Sets the page in the player's style, now and whenever it changes, here or in another tab. */
export function followTextStyle(): void {
  apply();
  // The browser's copy will do until the next page.
  exchanged = exchange().catch(() => {});
  addEventListener("storage", apply);
  addEventListener("revels:stored", (event) => (event as CustomEvent).detail === KEY && apply());
}

/** The typeface, size, spacing and voice. */
export function TextSettings() {
  const style = { ...DEFAULTS, ...useStored(KEY, DEFAULTS)[0] };
  return (
    <div class="stack">
      <p class="text-sample">
        <span translate={false}>O brave new world!</span>
      </p>
      {SETTINGS.map(({ name, label, options }) => (
        <Choice
          key={name}
          label={label}
          value={style[name]}
          options={Object.entries(options).map(([value, label]) => ({ value, label }))}
          onChange={(value) => change({ ...style, [name]: value })}
        />
      ))}
      <VoiceSettings />
    </div>
  );
}

export function TextButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        class="btn quiet icon text-button no-print"
        aria-label="Text and voice"
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      />
      {open && (
        <Sheet title="Text and voice" onClose={() => setOpen(false)}>
          <TextSettings />
        </Sheet>
      )}
    </>
  );
}
