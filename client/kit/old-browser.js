// Tells a browser that is too old why the page is empty. It is written in ES5, so that any browser can run it.
// Each test is of the feature that came last to one of the browsers in client/browsers.json.
if (
  !window.HTMLDialogElement ||
  !Array.prototype.at ||
  !CSS.supports("selector(:has(a))") ||
  !CSS.supports("height", "1dvh")
) {
  document.body.insertAdjacentHTML(
    "afterbegin",
    '<p class="notice" role="alert">This browser is too old for Revels. Update it, or use Safari on iOS 15.4, ' +
      "Chrome or Edge 108, Firefox 121, Samsung Internet 21, or anything newer.</p>",
  );
}
