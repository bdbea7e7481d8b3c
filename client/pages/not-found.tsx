import { Headpiece, mount, pageData, url } from "../kit";

const refusal = pageData<string | null>();

mount(
  <div class="empty">
    <Headpiece />
    <h1>{refusal ? "That cannot be shown" : "No such page"}</h1>
    <p class="lede">
      {refusal ??
        "It is melted into air, into thin air. If someone sent you the link, it may have been cut short."}
    </p>
    <a class="btn primary" href={url()}>
      To the home page
    </a>
  </div>,
);
