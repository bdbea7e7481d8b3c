import { mount } from "../kit";
import { CollectionPage } from "../study/collection/collection";
import { HideWhileReciting } from "../study/lines";

mount(
  <HideWhileReciting>
    <CollectionPage />
  </HideWhileReciting>,
);
