// From a press of the button to a transcript.
import { useEffect, useRef, useState } from "preact/hooks";
import type { SpeechStatus } from "../../api.gen";
import { ApiError, api, stopReading } from "../../kit";
import { obstacle, type Recording, record, whyNoMicrophone } from "./microphone";

export type Phase = "resting" | "opening" | "listening" | "writing";

export const DICTATION = "You can still speak: use the microphone key on your keyboard, or type.";
/** People let go as they say the last word. */
const TAIL = 250;
const POLL = 700;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
const coming = (status?: SpeechStatus) => status?.state === "downloading" || status?.state === "loading";

let lastKnown: SpeechStatus | undefined;

export function useSpeechInput(onHeard: (text: string) => void) {
  const [status, setStatus] = useState(lastKnown);
  const [phase, setPhase] = useState<Phase>("resting");
  const [note, setNote] = useState("");
  const own = useRef({
    phase: "resting" as Phase,
    wanted: false,
    gone: new AbortController(),
    recording: undefined as Recording | undefined,
    woken: undefined as Promise<unknown> | undefined,
    onHeard,
  }).current;
  own.onHeard = onHeard;
  const { signal } = own.gone;

  const enter = (next: Phase, news = "") => {
    own.phase = next;
    setPhase(next);
    if (next === "resting") setNote(news);
  };
  const ask = async (wake = false) => {
    lastKnown = await (wake ? api.post("/api/speech/model", { signal }) : api.get("/api/speech", { signal }));
    setStatus(lastKnown);
    return lastKnown;
  };

  useEffect(() => {
    ask().catch(() => {});
    return () => {
      own.gone.abort();
      own.recording?.stop();
    };
  }, []);
  useEffect(() => {
    if (!coming(status)) return;
    const timer = setInterval(() => ask().catch(() => {}), POLL);
    return () => clearInterval(timer);
  }, [coming(status)]);
  useEffect(() => {
    if (phase !== "listening") return;
    const timer = setTimeout(finish, (status?.max_seconds ?? 20) * 1000);
    return () => clearTimeout(timer);
  }, [phase]);

  async function begin() {
    if (own.phase !== "resting") return;
    own.wanted = true;
    stopReading();
    enter("opening");
    try {
      const recording = await record();
      own.woken = status?.state === "ready" ? undefined : ask(true).catch(() => {});
      if (own.wanted && !signal.aborted) {
        own.recording = recording;
        return enter("listening");
      }
      // The button was let go while the browser asked for permission.
      await recording.stop();
      enter("resting", "The microphone is ready. Hold the button and say the line.");
    } catch (error) {
      enter("resting", `${whyNoMicrophone(error)} ${DICTATION}`);
    }
  }

  async function finish() {
    own.wanted = false;
    const { recording } = own;
    if (own.phase !== "listening" || !recording) return;
    enter("writing");
    await pause(TAIL);
    own.recording = undefined;
    const sound = await recording.stop();
    try {
      await own.woken;
      const now = await ask();
      // A transcript that came minutes later would only get in the way.
      if (now.state === "downloading" || now.state === "failed") return enter("resting");
      const { text } = await api.post("/api/speech/transcripts", { body: sound, signal });
      enter("resting", `Heard: “${text}” Correct it or say it again before you send it.`);
      own.onHeard(text);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      enter("resting", error.message);
    }
  }

  const barred = obstacle() ?? (status?.state === "absent" ? status.message : null);
  return { status, phase, note, barred, begin, finish, level: () => own.recording?.level() ?? 0 };
}
