// Whether someone is at this page. The server calls nobody who is, so a forgotten tab must not count.

/** Milliseconds without a touch, after which a page in sight counts as forgotten. */
const FORGOTTEN = { post: 60_000, live: 300_000 };

export class Looking {
  private touched = Date.now();
  private said?: boolean;

  constructor(private readonly byPost: () => boolean) {}

  private get now(): boolean {
    return !document.hidden && Date.now() - this.touched < FORGOTTEN[this.byPost() ? "post" : "live"];
  }

  /** The answer, for sending to the server. */
  say(): boolean {
    this.said = this.now;
    return this.said;
  }

  /** `changed` is called when someone comes or goes, but not when the page is merely left alone. */
  watch(changed: () => void): void {
    for (const name of ["pointerdown", "pointermove", "keydown", "wheel", "visibilitychange"]) {
      const touch = () => {
        this.touched = Date.now();
        if (this.now !== this.said) changed();
      };
      document.addEventListener(name, touch, { passive: true, capture: true });
    }
  }
}
