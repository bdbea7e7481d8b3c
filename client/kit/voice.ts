// Reading aloud with the browser's voices. One thing is read at a time, anywhere on the page.
import { useEffect, useState } from "preact/hooks";
import { stored, useStored } from "./browser";
import { toast } from "./overlays";

/** Which voices there are differs from device to device, so the choice stays in this browser. */
export const VOICE_KEY = "voice:name";
export const RATE_KEY = "voice:rate";

const synthesis = "speechSynthesis" in window ? speechSynthesis : undefined;

const merit = (voice: SpeechSynthesisVoice) =>
  4 * Number(voice.localService) + 2 * Number(voice.default) + Number(/^en.GB/i.test(voice.lang));

/** The English voices, best first. */
const voices = () =>
  (synthesis?.getVoices() ?? []).filter(({ lang }) => /^en/i.test(lang)).sort((a, b) => merit(b) - merit(a));

/** A voice that sends the words to its maker is used only if it has been chosen. */
const voiceAmong = (all: SpeechSynthesisVoice[], chosen: string) =>
  all.find(({ voiceURI }) => voiceURI === chosen) ?? all.find(({ localService }) => localService);

/** Every English voice, and the one that reads. With none to read, a control should hide. */
export function useVoices(): { all: SpeechSynthesisVoice[]; voice?: SpeechSynthesisVoice } {
  const [all, setAll] = useState(voices);
  const [chosen] = useStored(VOICE_KEY, "");
  useEffect(() => {
    const hear = () => setAll(voices());
    // Chrome lists its voices late. Safari 15 has them at once, and no events.
    synthesis?.addEventListener?.("voiceschanged", hear);
    if (voices().length !== all.length) hear();
    return () => synthesis?.removeEventListener?.("voiceschanged", hear);
  }, []);
  return { all, voice: voiceAmong(all, chosen) };
}

/** Words, or an element with them in its `data-say` or as its text. An element is marked while it is read. */
export type Spoken = string | HTMLElement;

export interface Reading {
  /** True if it was read to the end; false if it was stopped, or failed. */
  finished: Promise<boolean>;
  /** Does nothing once another reading has begun. */
  stop(): void;
}

const isShown = (piece: Element) => piece.isConnected && !piece.closest("[hidden], details:not([open])");

let current: Reading | undefined;

export const stopReading = (): void => current?.stop();
addEventListener("pagehide", stopReading);

/** Reads each piece in turn, in place of whatever was being read. With `follow`, the page scrolls along. */
export function readAloud(pieces: Spoken[], { follow = false } = {}): Reading {
  stopReading();
  const voice = voiceAmong(voices(), stored(VOICE_KEY, ""));
  const left = [...pieces];
  let marked: HTMLElement | undefined;
  // Chrome sends no events for an utterance that nothing refers to.
  let utterance: SpeechSynthesisUtterance | undefined;
  let settle: (whole: boolean) => void;
  const reading: Reading = {
    finished: new Promise((resolve) => {
      settle = resolve;
    }),
    stop: () => end(false),
  };

  function end(whole: boolean) {
    if (current !== reading) return;
    current = undefined;
    marked?.removeAttribute("data-heard");
    if (utterance && !whole) synthesis?.cancel();
    settle(whole);
  }

  function next() {
    if (current !== reading) return;
    marked?.removeAttribute("data-heard");
    const piece = left.shift();
    if (piece === undefined || !voice) return end(!!voice);
    marked = typeof piece === "string" ? undefined : piece;
    // Words that have left the page may have become secret.
    if (marked && !isShown(marked)) return next();
    marked?.setAttribute("data-heard", "");
    if (follow) marked?.scrollIntoView({ block: "nearest" });
    const words = typeof piece === "string" ? piece : (piece.dataset.say ?? piece.textContent);
    utterance = new SpeechSynthesisUtterance(words.replaceAll(" / ", " "));
    Object.assign(utterance, { voice, lang: voice.lang, rate: stored(RATE_KEY, 1), onend: next });
    utterance.onerror = ({ error }) => {
      // A page may not speak until it has been touched, and another tab may take the voice.
      const expected = ["not-allowed", "interrupted", "canceled"].includes(error);
      if (current === reading && !expected) toast(`The voice “${voice.name}” could not read that.`);
      end(false);
    };
    synthesis?.speak(utterance);
  }

  current = reading;
  next();
  return reading;
}

/** What there is to read in a part of the page: whatever has `data-say`, in order. */
export const spokenIn = (scope: Element | null | undefined): HTMLElement[] => [
  ...(scope?.querySelectorAll<HTMLElement>("[data-say]") ?? []),
];
