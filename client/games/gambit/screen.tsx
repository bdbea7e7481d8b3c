import type { GambitMove, GambitView } from "../../api.gen";
import { askOfRecord } from "../../kit";
import type { ScreenProps } from "../../kit/game";
import { Board } from "./board";
import { useHint } from "./hint";
import { Afterwards } from "./results/afterwards";
import { ReviewButton } from "./review/handover";
import { StorySource } from "./story";

export function Screen({
  position: { view, legal },
  seats,
  move,
  live,
  record,
}: ScreenProps<GambitView, GambitMove>) {
  const { advice, suggest } = useHint(view, live);
  const story = record
    ? (signal: AbortSignal) => askOfRecord("/api/records/events", record.text, { step: record.step }, signal)
    : null;
  return (
    <StorySource.Provider value={story}>
      <Board
        view={view}
        legal={legal}
        move={move}
        seats={seats}
        live={live}
        sidePanel
        suggest={suggest}
        advice={advice}
      >
        {live && <Afterwards live={live} />}
        {record && <ReviewButton record={record.text} />}
      </Board>
    </StorySource.Provider>
  );
}
