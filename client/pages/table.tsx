import { loadGame } from "../games/registry";
import { type ApiError, api, mount, pageData, toast } from "../kit";
import { Table } from "../table/frame";

const { id } = pageData<{ id: string }>();

const rejoinToken = () => new URLSearchParams(location.hash.slice(1)).get("rejoin");

/** A rejoin link's token follows the #, where no server or proxy logs it, and leaves the address once used. */
async function rejoin(token: string): Promise<ApiError | undefined> {
  try {
    const { seat } = await api.post("/api/tables/{table_id}/rejoin", {
      path: { table_id: id },
      body: { token },
    });
    history.replaceState({ seat }, "", location.pathname);
  } catch (caught) {
    const error = caught as ApiError;
    if (error.status >= 400 && error.status < 500) history.replaceState(null, "", location.pathname);
    return error;
  }
}

addEventListener("hashchange", () => rejoinToken() && location.reload());
const token = rejoinToken();
const refused = token && (await rejoin(token));
mount(<Table id={id} loadGame={loadGame} />, { masthead: false, bleed: true });
if (refused) toast(refused);
