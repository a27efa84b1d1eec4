// A second tap would throw away the answer to the first, and with it the cookie that says who you are.

const PATIENCE_MS = 15_000;

for (const form of document.querySelectorAll("form[method=post]")) {
  let sentAt = -Infinity;
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt < PATIENCE_MS) event.preventDefault();
    else sentAt = event.timeStamp;
  });
  window.addEventListener("pageshow", () => {
    sentAt = -Infinity;
  });
}
