import { type ComponentChild, render } from "preact";
import { url } from "./api";
import { Icon } from "./art";
import { CHANGED_HANDS } from "./browser";
import { IconButton } from "./icon-button";
import { hostOverlays, tapShield } from "./overlays";
import { guardSecondTaps } from "./second-tap";
import { followTextStyle } from "./text-style";
import { surviveTranslation } from "./translation";

export const switchTheme = () => dispatchEvent(new Event("revels:theme"));

const LINKS = [
  { path: "rules", label: "Rules" },
  { path: "play", label: "The play" },
  { path: "rehearse", label: "Rehearse", roomy: true },
  { path: "class", label: "Teachers", roomy: true },
  { path: "you", label: "You" },
];

function Masthead() {
  return (
    <header class="masthead">
      <button type="button" class="btn skip-link" onClick={() => element("main").focus()}>
        Skip to the page
      </button>
      <a class="btn quiet wordmark" href={url()}>
        <Icon name="ship" />
        Revels
      </a>
      <nav aria-label="Revels">
        {LINKS.map(({ path, label, roomy }) => (
          <a
            key={path}
            class={roomy ? "btn quiet roomy" : "btn quiet"}
            href={url(path)}
            aria-current={location.href.split(/[?#]/)[0] === url(path) ? "page" : undefined}
          >
            {label}
          </a>
        ))}
      </nav>
      <IconButton icon="moon" data-repeat label="Switch light and dark" onClick={switchTheme} />
    </header>
  );
}

/** Takes the place of a page that was someone else's, with their hand, their answers and their unsent words. */
const ChangedHands = () => (
  <div class="empty">
    <h1>This page is out of date</h1>
    <p class="lede" role="alert">
      Someone has signed in or out on this browser since it was opened.
    </p>
    <button type="button" class="btn primary" onClick={() => location.reload()}>
      Load it again
    </button>
  </div>
);

const element = (id: string) => document.getElementById(id) as HTMLElement;

/** What the server passed to `page` as `data`. */
export const pageData = <T,>(): T => JSON.parse(element("main").dataset.page ?? "null");

/** Draws a page. With null, what the server wrote stays. */
export function mount(app: ComponentChild, { masthead = true, bleed = false } = {}): void {
  const main = element("main");
  main.classList.toggle("bleed", bleed);
  hostOverlays(document.body);
  guardSecondTaps(tapShield);
  followTextStyle();
  surviveTranslation(document.body);
  if (masthead) render(<Masthead />, element("top"));
  if (app === null) return;
  main.replaceChildren();
  render(app, main);
  addEventListener("storage", ({ key }) => key === CHANGED_HANDS && dispatchEvent(new Event(CHANGED_HANDS)));
  addEventListener(CHANGED_HANDS, () => render(<ChangedHands />, main));
}
