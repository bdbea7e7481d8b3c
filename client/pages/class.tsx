import { CreateClass } from "../classes/create";
import { Overview } from "../classes/overview";
import { mount, pageData } from "../kit";
import "../classes/classes.css";

const id = pageData<{ id: string } | null>()?.id;
const key = new URLSearchParams(location.hash.slice(1)).get("key") ?? "";

addEventListener("hashchange", () => location.reload());
mount(id ? <Overview id={encodeURIComponent(id)} classKey={key} /> : <CreateClass />);
