import type { Inspiration } from "../../api.gen";
import { type ApiError, announce, api, type Draft, Icon, toast } from "../../kit";

export type Topic = keyof Inspiration;

let tables: Promise<Inspiration> | undefined;
const decks = new Map<Topic, string[]>();

/** Draws from a topic's list, with no repeat until it has all been seen. Throws ApiError. */
export async function suggest(topic: Topic): Promise<string> {
  tables ??= api<Inspiration>("api/exiles/inspiration").catch((error) => {
    tables = undefined;
    throw error;
  });
  const all = (await tables)[topic];
  const deck = decks.get(topic)?.length ? (decks.get(topic) as string[]) : [...all];
  decks.set(topic, deck);
  return deck.splice(Math.floor(Math.random() * deck.length), 1).join();
}

interface Props {
  draft: Pick<Draft, "set">;
  /** One suggestion is drawn from each, and they are joined as sentences. */
  from: Topic[];
  compact?: boolean;
}

export function Inspire({ draft, from, compact }: Props) {
  const inspire = async () => {
    try {
      const words = (await Promise.all(from.map(suggest))).join(". ");
      draft.set(words);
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
