// "Inspire me": a suggestion for a blank.
import { useRef } from "preact/hooks";
import type { Inspiration } from "../../api.gen";
import { type ApiError, announce, api, type Draft, Icon, store, stored, toast } from "../../kit";
import { type Context, useScreen } from "./context";

export type Topic = keyof Inspiration;

/** A plot's own suggestions head their lists, so the head of one is dealt this often. */
const PLOT_FIRST: Topic[] = ["places", "openings", "npcs", "titles", "wants"];
const PLOT_CHANCE = 0.5;

/** Deals one from each list, and none again until that list has all been seen. Throws ApiError. */
export async function suggest({ live, view }: Context, topics: Topic[]): Promise<string[]> {
  const lists = await (live
    ? api.get("/api/tables/{table_id}/inspiration", live.at)
    : api.get("/api/exiles/inspiration"));
  const key = `${live?.id ?? "exiles"}:inspired`;
  return topics.map((topic) => {
    let seen = stored<string[]>(key, []);
    if (lists[topic].every((entry) => seen.includes(entry))) {
      seen = seen.filter((entry) => !lists[topic].includes(entry));
    }
    const fresh = lists[topic].filter((entry) => !seen.includes(entry));
    const first = view.story.plot && PLOT_FIRST.includes(topic) && Math.random() < PLOT_CHANCE;
    const entry = fresh[first ? 0 : Math.floor(Math.random() * fresh.length)] ?? "";
    store(key, [...seen, entry]);
    return entry;
  });
}

const dealt = new Set<string>();

/** What the player has typed, without a suggestion that they have left at its end. */
function ownWords({ text, original }: Props["draft"]): string {
  const last = [...dealt].find((words) => text.endsWith(words)) ?? "";
  return text === original ? "" : text.slice(0, text.length - last.length).trimEnd();
}

interface Props {
  draft: Pick<Draft, "text" | "set"> & { original?: string };
  /** One suggestion is drawn from each, and they are joined as sentences. */
  from: Topic[];
  compact?: boolean;
}

export function Inspire({ draft, from, compact }: Props) {
  const context = useScreen();
  const latest = useRef(draft);
  latest.current = draft;
  const inspire = async () => {
    try {
      const words = (await suggest(context, from)).filter(Boolean).join(". ");
      if (!words) return toast("This play has used every suggestion for that.");
      draft.set(`${ownWords(latest.current)} ${words}`.trimStart());
      dealt.add(words);
      announce(words);
    } catch (error) {
      toast(error as ApiError);
    }
  };
  return (
    <button
      type="button"
      class={compact ? "btn icon" : "btn"}
      title="Inspire me"
      data-repeat
      onClick={inspire}
    >
      <Icon name="sparkle" />
      <span class={compact ? "sr-only" : undefined}>Inspire me</span>
    </button>
  );
}
