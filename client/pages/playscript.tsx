// The play, set for reading and printing. A table's is in the page already; a record's is sent for.
import { render } from "preact";
import { RECORD_TO_PRINT } from "../games/exiles/printing";
import { type ApiError, Empty, Icon, mount, pageData, Refusal, request, url } from "../kit";
import "../../src/revels/records/playscript/page.css";

const { table } = pageData<{ table: string | null }>();
const main = document.getElementById("main") as HTMLElement;

function offerToPrint() {
  const tools = Object.assign(document.createElement("div"), { className: "stack no-print" });
  main.prepend(tools);
  render(
    <>
      <div class="row centre">
        <button type="button" class="btn primary" onClick={() => print()}>
          <Icon name="print" />
          Print
        </button>
        {table && (
          <a class="btn" href={url(`t/${table}`)}>
            Back to the table
          </a>
        )}
      </div>
      <span />
    </>,
    tools,
  );
}

async function fromRecord() {
  const asked = sessionStorage.getItem(RECORD_TO_PRINT);
  let error: ApiError | undefined;
  try {
    if (asked) {
      const body = { ...JSON.parse(asked), format: "article" };
      main.innerHTML = await request((reply) => reply.text(), "api/records/playscript", body);
      document.title = main.querySelector("h1")?.textContent ?? document.title;
      return offerToPrint();
    }
  } catch (refusal) {
    error = refusal as ApiError;
  }
  mount(
    <>
      <h1 class="sr-only">Playscript</h1>
      <Empty title="There is no play here">
        <Refusal error={error} />
        <a class="btn" href={url("record")}>
          Open a record
        </a>
      </Empty>
    </>,
  );
}

mount(null);
if (table) offerToPrint();
else fromRecord();
