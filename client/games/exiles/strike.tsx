// Striking words while the X-card is up, from wherever they are shown.
import { useState } from "preact/hooks";
import type { Quote, ScriptLine } from "../../api.gen";
import { type ApiError, capitalised, Refusal, Sheet } from "../../kit";
import { useScreen } from "./context";
import { heroAt } from "./names";

export function Quoted({ children }: { children: string }) {
  return (
    <blockquote class="quoted" dir="auto">
      {children}
    </blockquote>
  );
}

/** `nameOnly` is an invented character's entrance. */
export function StrikeSheet({ quote: { line, part, text }, nameOnly }: { quote: Quote; nameOnly?: boolean }) {
  const { live, show } = useScreen();
  const [error, setError] = useState<ApiError>();
  const strike = async () =>
    (await live?.act({ do: "strike", line, part }, { onRefusal: setError })) && show(null);
  return (
    <Sheet title="Strike these words?" onClose={() => show(null)}>
      <div class="stack">
        <Quoted>{text}</Quoted>
        <p>
          {part
            ? `The hero’s ${part === "name" ? part : capitalised(part)} goes, wherever it is quoted. The rest of the sheet stays, and its player can write another.`
            : nameOnly
              ? "The character stays, and loses this name wherever it heads a speech or a direction."
              : "They go from the script, the record and every playscript made from now on."}{" "}
          It cannot be undone, and nobody is told who did it.
        </p>
        <Refusal error={error} />
        <button type="button" class="btn primary" onClick={strike}>
          Strike them
        </button>
      </div>
    </Sheet>
  );
}

function StrikeButton({ quote, nameOnly, named }: { quote: Quote; nameOnly?: boolean; named?: boolean }) {
  const { show } = useScreen();
  const words = quote.text.slice(0, 40);
  return (
    <button
      type="button"
      class="btn small danger strike"
      aria-label={`Strike: ${words}`}
      onClick={() => show(<StrikeSheet quote={quote} nameOnly={nameOnly} />)}
    >
      {named ? <bdi>Strike: {words}</bdi> : "Strike"}
    </button>
  );
}

/** A button for each of these quotations, while the X-card is up. */
export function StrikeQuotes({ quotes }: { quotes: Quote[] }) {
  const { playing, paused } = useScreen();
  if (!playing || !paused || !quotes.length) return null;
  return (
    <div class="row strike-quotes">
      {quotes.map((quote) => (
        <StrikeButton key={`${quote.line}:${quote.part}`} quote={quote} named />
      ))}
    </div>
  );
}

/** The parts of a hero's sheet, if this is the line that made the hero. */
export function useSheetAt(line: ScriptLine): Quote[] {
  const quotes = heroAt(useScreen().view, line.seat)?.quotes ?? [];
  return quotes.filter((quote) => quote.line === line.id && quote.part);
}

export function StrikeLine({ line }: { line: ScriptLine }) {
  const words = [line.want, line.text].filter(Boolean).join("\n");
  return <StrikeButton quote={{ line: line.id, part: null, text: words || line.note }} nameOnly={!words} />;
}
