import { mount } from "../kit";
import { HideWhileReciting } from "../study/lines";
import { Prompter } from "../study/prompter/prompter";
import "../study/prompter/prompter.css";

mount(
  <HideWhileReciting>
    <Prompter />
  </HideWhileReciting>,
);
