import { render } from "preact";

render(<h1>Revels</h1>, document.body);
