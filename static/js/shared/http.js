// Parts of pages that the server draws, and forms that are sent without leaving the page.

const TROUBLE = /** @type {Record<number, string>} */ ({
  403: "That is not allowed. If it should be, reload the page.",
  404: "This is no longer open to you.",
});

/**
 * @param {string} url
 * @param {RequestInit} [options]
 */
async function ask(url, options) {
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout?.(15_000) }).catch(() => {
    throw new Error("The site cannot be reached. Try again.");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => null);
  throw new Error(refusal?.message ?? TROUBLE[response.status] ?? "Something went wrong. Try again.");
}

/** @param {Response} response */
async function parse(response) {
  const template = document.createElement("template");
  template.innerHTML = await response.text();
  return template.content;
}

/** @param {string} url */
export async function getFragment(url) {
  return parse(await ask(url));
}

/** @param {string} url */
export async function getJson(url) {
  return (await ask(url)).json();
}

/**
 * @param {HTMLFormElement} form
 * @param {string} [url]
 * @returns {Promise<DocumentFragment | null>} Null once it is done, or else the form with its errors.
 */
export async function postForm(form, url = form.action) {
  const response = await ask(url, { method: "POST", body: new FormData(form), headers: { Accept: "application/json" } });
  return response.status === 204 ? null : parse(response);
}

/** @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}
