// What there is to play alone today, each with how far this player has got.
import type { Daily, Journey } from "../../api.gen";
import { nameOf } from "../../games/gambit/names";
import { plural, type Tile, Tiles, useLoad } from "../../kit";
import { useToday } from "../daily/use-today";

function dailyNote({ state, seat, score, days_in_a_row: days }: Daily): string {
  const run = days > 1 ? ` ${plural(days, "day")} in a row.` : "";
  if (state === "untried") return `One try, as ${nameOf(seat)}.${run}`;
  if (state === "playing") return "You have not finished it.";
  return `${score === null ? "You have had your try" : `You scored ${score}`}.${run}`;
}

function journeyTile(journey?: Journey): Tile {
  const tile: Tile = {
    path: "journey",
    icon: "ship",
    title: "The journey",
    text: "Play through The Tempest, scene by scene.",
  };
  if (!journey?.stages.some(({ tries, table }) => tries || table)) return tile;
  const next = journey.stages.find(({ id }) => id === journey.next);
  if (!next) return { ...tile, text: `You have ${journey.stars} of its ${journey.most_stars} stars.` };
  return { ...tile, path: `journey/${next.id}`, text: `Your next stage: ${next.title}` };
}

export function Today() {
  const { daily } = useToday();
  const puzzles = useLoad("/api/you/puzzles").data;
  const journey = useLoad("/api/journey").data;
  const tiles: Tile[] = [
    {
      path: "daily",
      icon: daily?.state === "finished" ? "check" : "sun",
      title: "Today’s deal",
      text: daily ? dailyNote(daily) : "The same cards for everyone.",
    },
    journeyTile(journey),
    {
      path: "puzzles",
      icon: "sparkle",
      title: "A puzzle",
      text: puzzles?.tried
        ? `You have solved ${puzzles.solved} of ${puzzles.of}.`
        : "Every hand face up. One card wins.",
    },
  ];
  return (
    <section class="today" aria-labelledby="today">
      <h2 id="today" class="caps">
        For today
      </h2>
      <Tiles tiles={tiles} />
    </section>
  );
}
