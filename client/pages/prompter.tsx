import { mount } from "../kit";
import { OpenBook } from "../lines";
import { Prompter } from "../prompter/prompter";
import "../prompter/prompter.css";

mount(
  <OpenBook>
    <Prompter />
  </OpenBook>,
);
