import { render } from "preact";
import { Headpiece, mount } from "../kit";
import "./manual.css";

mount(null);

const ornament = document.createElement("div");
document.querySelector(".chapter")?.prepend(ornament);
render(<Headpiece />, ornament);

// The masthead, the ornament and the fonts all move the text after the browser has found a rule's place.
document.fonts.ready.then(() => document.querySelector(":target")?.scrollIntoView());
