// A new club starts in the time zone of its founder's browser.
const field = document.querySelector("[data-own-zone]");
if (field instanceof HTMLInputElement) field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
