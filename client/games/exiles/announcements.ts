// Follows the game for the player: announcements for screen readers, the focus, and the seat shown.
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { ScriptLine } from "../../api.gen";
import { announce, clearNews } from "../../kit";
import type { Context } from "./context";
import { numeral } from "./names";
import { manner } from "./script";

function aloud(line: ScriptLine): string {
  const heading = line.kind === "scene" && `Act ${numeral(line.act)}, Scene ${line.scene}.`;
  const speaker = line.text && line.speaker && `${[line.speaker, manner(line)].filter(Boolean).join(", ")}:`;
  return [heading, line.note, line.want && `At stake: ${line.want}.`, speaker, line.text, ...line.news]
    .filter(Boolean)
    .join(" ");
}

export function useAnnouncements({ view, paused, seat, live, record }: Context) {
  // After a strike a replay is opened afresh, and what it has announced must go with it.
  useEffect(() => (record ? clearNews : undefined), [record?.text]);
  const revision = live?.table.revision;
  const last = useRef({ view, paused, revision });
  useEffect(() => {
    const was = last.current;
    last.current = { view, paused, revision };
    const wentBack = view.moves < was.view.moves;
    if (revision !== was.revision || view.corrections !== was.view.corrections || wentBack) clearNews();
    if (paused !== was.paused) {
      announce(paused ? "The X-card is up, and the scene is paused." : "The play goes on.", { urgent: true });
    }
    if (wentBack) announce("The play goes back.");
    for (const line of view.script.lines) if (line.id > was.view.moves && aloud(line)) announce(aloud(line));
    if (view.corrections > was.view.corrections) {
      const line = view.script.lines.find(({ id }) => id === view.corrected);
      announce(line ? `Corrected: ${aloud(line)}` : "Words in the script have been changed or struck.");
    }
    const opening = view.story.openings[was.view.story.openings.length];
    if (opening)
      announce([opening.chorus && `Chorus: ${opening.chorus}`, opening.question].filter(Boolean).join(" "));
    if (view.curtain && !was.view.curtain) {
      for (const { won, why } of view.curtain.verdicts) announce(`${won ? "Wins" : "Loses"}: ${why}`);
    }
    if (seat && view.prompt !== was.view.prompt) announce(view.prompt);
  }, [view, paused, revision]);
}

/** A device that holds several seats turns to whichever the play starts waiting for. */
export function useFollowing({ view, live, seat }: Context) {
  const held = live?.table.held ?? [];
  const due = view.awaited.filter((each) => held.includes(each));
  useEffect(() => {
    if (seat && due[0] && !due.includes(seat)) live?.switchSeat(due[0]);
  }, [due.join(), view.conflict?.step]);
}

/** When the control that had the focus goes, the focus moves to whatever has taken its place. */
export function useKeptFocus(root: RefObject<HTMLElement | null>) {
  const focused = useRef<EventTarget | null>(null);
  useEffect(() => {
    const hear = (event: Event) => {
      focused.current = root.current?.contains(event.target as Node) ? event.target : null;
    };
    addEventListener("focusin", hear);
    return () => removeEventListener("focusin", hear);
  }, []);
  useLayoutEffect(() => {
    const gone = focused.current instanceof Element && !focused.current.isConnected;
    if (!gone || document.activeElement !== document.body) return;
    root.current?.querySelector<HTMLElement>(".setup, .action-bar")?.focus({ preventScroll: true });
  });
}
