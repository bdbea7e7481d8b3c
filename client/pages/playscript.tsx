// The play, set for reading and printing. A table's is in the page already, and is kept up to date.
import { render } from "preact";
import { RECORD_TO_PRINT } from "../games/exiles/printing";
import { type ApiError, api, Empty, Icon, mount, pageData, Refusal, readAddress, url } from "../kit";
import "../../src/revels/records/playscript/page.css";

const POLL = 3000;
const data = pageData<{ source: string | null; edition: string }>();
const main = document.getElementById("main") as HTMLElement;
const tools = Object.assign(document.createElement("div"), { className: "stack no-print" });

function show(article: string) {
  main.innerHTML = article;
  document.title = main.querySelector("h1")?.textContent ?? "Playscript";
  if (article) main.prepend(tools);
}

function showNone(error?: ApiError) {
  show("");
  render(
    <>
      <h1 class="sr-only">Playscript</h1>
      <Empty title="There is no play here">
        <Refusal error={error} />
        <a class="btn" href={url("record")}>
          Open a record
        </a>
      </Empty>
    </>,
    main.appendChild(document.createElement("div")),
  );
}

/** Follows the table, so that struck words leave this page too. */
function follow(source: string) {
  let { edition } = data;
  const read = async (reply: Response) => {
    if (reply.status === 204) return;
    show(await reply.text());
    edition = reply.headers.get("X-Edition") ?? "";
  };
  const check = () =>
    readAddress(`${source}?edition=${edition}`, read).catch((error: ApiError) => {
      if (error.status !== 403 && error.status !== 404) return;
      clearInterval(timer);
      edition = "";
      showNone(error);
    });
  const timer = setInterval(() => document.hidden || check(), POLL);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  // Some browsers keep a page for Back whatever its headers say.
  addEventListener("pagehide", () => {
    edition = "";
    show("");
  });
  addEventListener("pageshow", ({ persisted }) => persisted && check());
}

async function fromRecord() {
  const asked = sessionStorage.getItem(RECORD_TO_PRINT);
  if (!asked) return showNone();
  const body = { ...JSON.parse(asked), format: "article" };
  await api
    .post("/api/records/playscript", { body })
    .then((file) => file.text())
    .then(show, showNone);
}

mount(null);
render(
  <>
    <div class="row centre">
      <button type="button" class="btn primary" onClick={() => print()}>
        <Icon name="print" />
        Print
      </button>
    </div>
    <span />
  </>,
  tools,
);
if (data.source) {
  main.prepend(tools);
  follow(data.source);
} else fromRecord();
