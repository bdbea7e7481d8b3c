import { Headpiece, mount } from "../kit";

mount(
  <div class="title-block">
    <Headpiece />
    <h1>Revels</h1>
  </div>,
);
