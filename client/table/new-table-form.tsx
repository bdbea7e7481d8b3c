// Choosing a game's options before there is a table.
import { useState } from "preact/hooks";
import { Waiting } from "../kit";
import type { GameClient, Json, LoadGame } from "../kit/game";
import { NeedsReload } from "./bar";
import { DEFAULT_SETTINGS, SettingsForm } from "./settings";
import { useGameClient } from "./use-game-client";

type Choices = Partial<Record<"options" | "aids" | "settings", Json>>;

/** `table` is the body that makes a table, once the game has loaded; `form` changes it from `first`. */
export function useNewTableForm(game: string, loadGame: LoadGame, first: (client: GameClient) => Choices) {
  const { client, failed } = useGameClient(game, loadGame);
  const [byGame, setByGame] = useState<Record<string, Choices>>({});
  if (!client) return { form: failed ? <NeedsReload /> : <Waiting>Fetching the options…</Waiting> };

  const merged = (...layers: (Choices | undefined)[]) => {
    const part = (key: keyof Choices): Json => Object.assign({}, ...layers.map((layer) => layer?.[key]));
    return { options: part("options"), aids: part("aids"), settings: part("settings") };
  };
  const { options, aids, settings } = merged(
    { ...client.defaults, settings: DEFAULT_SETTINGS },
    first(client),
    byGame[game],
  );
  const change = (more: Choices) => setByGame((all) => ({ ...all, [game]: merged(all[game], more) }));
  const form = (
    <div class="stack">
      <client.OptionsForm options={options} aids={aids} onChange={change} />
      <hr />
      <SettingsForm
        shown={client.settings}
        settings={settings}
        onChange={(settings) => change({ settings })}
      />
    </div>
  );
  return { form, table: { game, options, aids, settings }, client, change };
}
