// The buttons that add a passkey and log in with one.
import { gettext } from "../shared/gettext.js";
import { post, reasonOf } from "../shared/http.js";

/** @param {string} text In base64url, which is how the server writes bytes. */
const toBytes = (text) => Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));

/** @param {ArrayBuffer} bytes */
const toText = (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

/**
 * Asks the device to make a passkey, or to sign with one. The bytes are converted here because Safari has had
 * `parseCreationOptionsFromJSON` and `toJSON` for much less long than passkeys.
 * @param {boolean} isNew
 * @param {any} options
 */
async function askDevice(isNew, options) {
  const publicKey = { ...options, challenge: toBytes(options.challenge) };
  if (isNew) {
    publicKey.user.id = toBytes(options.user.id);
    for (const known of publicKey.excludeCredentials ?? []) known.id = toBytes(known.id);
  }
  const answer = await navigator.credentials[isNew ? "create" : "get"]({ publicKey });
  const { id, type, response } = /** @type {PublicKeyCredential} */ (answer);
  const parts = ["clientDataJSON", ...(isNew ? ["attestationObject"] : ["authenticatorData", "signature"])];
  const encoded = Object.fromEntries(parts.map((part) => [part, toText(Reflect.get(response, part))]));
  return JSON.stringify({ id, rawId: id, type, response: encoded });
}

/** @param {unknown} error */
function explain(error) {
  if (!(error instanceof DOMException)) return reasonOf(error);
  if (error.name === "InvalidStateError") return gettext("This device has a passkey for your account already.");
  return gettext("Your device gave no passkey. Try again, or use a password.");
}

/** @param {HTMLElement} box */
function offer(box) {
  const button = /** @type {HTMLButtonElement} */ (box.querySelector("button"));
  const problem = /** @type {HTMLElement} */ (box.querySelector("[role=alert]"));
  const { passkey: action, url = "" } = box.dataset;
  box.hidden = false;
  button.addEventListener("click", async () => {
    const typed = new FormData(button.form ?? undefined);
    const fields = Object.fromEntries(["next", "invitation"].map((name) => [name, String(typed.get(name) ?? "")]));
    button.disabled = problem.hidden = true;
    try {
      const credential = await askDevice(action === "add", await (await post(url, fields)).json());
      location.assign((await (await post(url, { ...fields, credential })).json()).url);
    } catch (error) {
      problem.textContent = explain(error);
      problem.hidden = false;
    }
    button.disabled = false;
  });
}

for (const box of document.querySelectorAll("[data-passkey]")) {
  if (box instanceof HTMLElement && "PublicKeyCredential" in window) offer(box);
}
