import { loadGame } from "../games/registry";
import { mount, pageData } from "../kit";
import { Table } from "../table/frame";
import { Borrowing } from "../table/lending";

const { id } = pageData<{ id: string }>();

mount(
  <Borrowing id={id}>
    <Table id={id} loadGame={loadGame} />
  </Borrowing>,
  { masthead: false, bleed: true },
);
