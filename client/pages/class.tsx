import { CreateClass } from "../classes/create";
import { Overview } from "../classes/overview";
import { acceptLink } from "../classes/own-classes";
import { mount, pageData } from "../kit";
import "../classes/classes.css";

const id = pageData<{ id: string } | null>()?.id;

addEventListener("hashchange", () => location.reload());
mount(id ? <Overview id={id} refused={await acceptLink(id)} /> : <CreateClass />);
