import type { BookDirection, BookLine, BookScene, BookSpeech } from "../../api.gen";
import { cx } from "../../kit";
import type { Part } from "../lines";
import { claims, Marks } from "./marks";
import type { Picked } from "./note";

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

/** The scene is one stop for the Tab key, and the arrows move between its lines. */
function step(event: KeyboardEvent) {
  const by = STEPS[event.key];
  if (!by) return;
  const numbers = [...document.querySelectorAll<HTMLElement>(".script .number")];
  const next = numbers[numbers.indexOf(event.currentTarget as HTMLElement) + by];
  if (!next) return;
  event.preventDefault();
  for (const number of numbers) number.tabIndex = number === next ? 0 : -1;
  next.focus();
}

const Direction = ({ direction }: { direction: BookDirection }) => (
  <p class="direction" translate={false}>
    {direction.text}
  </p>
);

const voices = (speech: BookSpeech): Part[] => [
  ...new Set(speech.parts.flatMap((own) => (own.kind === "direction" ? [] : own.by))),
];

interface Props {
  scene: BookScene;
  followed: Part | null;
  linked?: string;
  onPick: (picked: Picked) => void;
}

export function Script({ scene, followed, linked, onPick }: Props) {
  const lines = scene.parts.flatMap((part) => (part.kind === "speech" ? part.parts : []));
  const stop = lines.find((line) => line.id === linked) ?? lines.find((line) => line.kind !== "direction");

  const drawn = (line: BookLine, speaker: string) => (
    // biome-ignore lint/a11y/useKeyWithClickEvents: its number is a button, whose clicks arrive here
    <p
      key={line.id}
      id={`line-${line.id}`}
      class={cx(
        "line",
        line.kind === "prose" ? "sentence" : line.kind,
        followed && (line.by.includes(followed) ? "spoken" : line.about.includes(followed) && "spoken-of"),
        followed && `part-${followed}`,
        line.id === linked && "linked",
      )}
      onClick={(event) => (event.detail === 0 || getSelection()?.isCollapsed) && onPick({ line, speaker })}
    >
      <button
        type="button"
        class={cx("number", line.number % 5 === 0 && "fifth")}
        tabIndex={line === stop ? 0 : -1}
        aria-label={[`Line ${line.number}`, claims(line)].filter(Boolean).join(", ")}
        data-number={line.number}
        onKeyDown={step}
      />
      <span class="words" translate={false}>
        {line.text}
      </span>
      <Marks by={[]} about={line.about} />
    </p>
  );
  return (
    <div class="script">
      {scene.parts.map((part) =>
        part.kind === "direction" ? (
          <Direction key={part.id} direction={part} />
        ) : (
          <div key={part.id} class="speech">
            <p class="speaker caps" translate={false}>
              {part.speaker_name} <Marks by={voices(part)} about={[]} />
            </p>
            <div class={voices(part).map((one) => `by part-${one}`)[0]}>
              {part.parts.map((own) =>
                own.kind === "direction" ? (
                  <Direction key={own.id} direction={own} />
                ) : (
                  drawn(own, part.speaker_name)
                ),
              )}
            </div>
          </div>
        ),
      )}
    </div>
  );
}
