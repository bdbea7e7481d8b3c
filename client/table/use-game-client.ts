import { useEffect, useState } from "preact/hooks";
import type { GameClient, LoadGame } from "../kit/game";

/** A game's screens once they have arrived. `failed` means that only a reload can fetch them. */
export function useGameClient(game: string, loadGame: LoadGame): { client?: GameClient; failed?: boolean } {
  const [loaded, setLoaded] = useState<{ game?: string; client?: GameClient; failed?: boolean }>({});
  useEffect(() => {
    let wanted = true;
    loadGame(game).then(
      (client) => wanted && setLoaded({ game, client }),
      () => wanted && setLoaded({ game, failed: true }),
    );
    return () => {
      wanted = false;
    };
  }, [game]);
  return loaded.game === game ? loaded : {};
}
