import { Headpiece, mount, url } from "../kit";

mount(
  <div class="empty">
    <Headpiece />
    <h1>No such page</h1>
    <p class="lede">
      It is melted into air, into thin air. If someone sent you the link, it may have been cut short.
    </p>
    <a class="btn primary" href={url()}>
      To the home page
    </a>
  </div>,
);
