// The browser's side of a recording. The microphone is open only while one is being made.

export interface Recording {
  /** How loud it is just now, from 0 to 1. */
  level(): number;
  /** Closes the microphone, and gives what it heard. */
  stop(): Promise<Blob>;
}

/** Why this browser cannot record here, if it cannot. */
export function obstacle(): string | null {
  if (!isSecureContext) return "Browsers keep the microphone from pages that come over plain HTTP.";
  if (!navigator.mediaDevices || !window.MediaRecorder) return "This browser cannot record sound.";
  return null;
}

export function whyNoMicrophone(error: unknown): string {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "NotAllowedError")
    return "This page may not use the microphone. Allow it in the site’s settings.";
  if (name === "NotFoundError") return "No microphone was found.";
  return "The microphone would not start. Another program may be using it.";
}

export async function record(): Promise<Recording> {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1 } });
  const close = () => {
    for (const track of stream.getTracks()) track.stop();
  };
  try {
    const recorder = new MediaRecorder(stream, { audioBitsPerSecond: 48_000 });
    const pieces: Blob[] = [];
    recorder.ondataavailable = (event) => pieces.push(event.data);
    const stopped = new Promise((resolve) => recorder.addEventListener("stop", resolve));
    recorder.start();

    const context = new AudioContext();
    const meter = new AnalyserNode(context, { fftSize: 512 });
    context.createMediaStreamSource(stream).connect(meter);
    const wave = new Float32Array(meter.fftSize);
    return {
      level() {
        meter.getFloatTimeDomainData(wave);
        return Math.min(1, Math.hypot(...wave) / 4);
      },
      async stop() {
        if (recorder.state !== "inactive") recorder.stop();
        await stopped;
        close();
        if (context.state !== "closed") context.close();
        // A recorder may forget its type once it stops, and a body without one is taken for JSON.
        return new Blob(pieces, { type: pieces[0]?.type || "application/octet-stream" });
      },
    };
  } catch (error) {
    close();
    throw error;
  }
}
