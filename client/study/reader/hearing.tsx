// Hearing a scene. The voice reads every part but those picked out, and waits at each speech of those.
import { useLayoutEffect, useState } from "preact/hooks";
import { announce, Icon, type Spoken, spokenIn, useReading } from "../../kit";

const everything = () => spokenIn(document.querySelector(".script"));
const ownSpeech = (piece: Element) => piece.closest<HTMLElement>(".speech.picked");

/** The piece that the reader has come to: the line that a link named, or else the first in sight. */
function pieceInSight(pieces: HTMLElement[]): number {
  const top = document.querySelector(".reader-tools")?.getBoundingClientRect().bottom ?? 0;
  const below = (piece: HTMLElement) => piece.getBoundingClientRect().top >= top;
  const linked = pieces.find((piece) => piece.closest(".linked") && below(piece));
  const visible = linked && linked.getBoundingClientRect().top < innerHeight;
  return Math.max(0, visible ? pieces.indexOf(linked) : pieces.findIndex(below));
}

export function useHearing() {
  const { available, reading, read, stop } = useReading();
  const [awaited, setAwaited] = useState<HTMLElement | null>(null);
  useLayoutEffect(() => {
    awaited?.setAttribute("data-awaited", "");
    awaited?.scrollIntoView({ block: awaited.offsetHeight > innerHeight * 0.7 ? "start" : "center" });
    if (awaited) announce("It is your turn.");
    return () => awaited?.removeAttribute("data-awaited");
  }, [awaited]);

  const readOn = async (pieces: HTMLElement[]) => {
    const own = pieces.find(ownSpeech);
    setAwaited(null);
    const whole = await read(own ? pieces.slice(0, pieces.indexOf(own)) : pieces, { follow: true });
    if (whole && own) setAwaited(ownSpeech(own));
  };
  return {
    available,
    reading,
    waiting: !!awaited,
    begin: () => readOn(everything().slice(pieceInSight(everything()))),
    goOn() {
      const pieces = everything();
      readOn(pieces.slice(pieces.map((piece) => !!awaited?.contains(piece)).lastIndexOf(true) + 1));
    },
    /** Reads these pieces alone, whoever's part they are. */
    only(pieces: Spoken[]) {
      setAwaited(null);
      read(pieces, { follow: true });
    },
    stop() {
      stop();
      setAwaited(null);
    },
  };
}

export type Hearing = ReturnType<typeof useHearing>;

export function HearScene({ hearing, hasPart }: { hearing: Hearing; hasPart: boolean }) {
  const { available, reading, waiting } = hearing;
  if (!available) return null;
  // One button does all three, so that the focus stays on it and a key can give each cue.
  const [label, act] = waiting
    ? ["Your turn. Go on", hearing.goOn]
    : reading
      ? ["Stop", hearing.stop]
      : [hasPart ? "Hear the other parts" : "Hear it", hearing.begin];
  return (
    <button type="button" class={waiting ? "btn small hear primary" : "btn small hear"} onClick={act}>
      <Icon name={reading ? "pause" : "sound"} />
      {label}
    </button>
  );
}
