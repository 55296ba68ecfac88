// The filter and page of the list of hands that this tab last showed. Where storage is forbidden, they are forgotten.

const KEY = "last-list-of-hands";

export function noteList() {
  try {
    sessionStorage.setItem(KEY, location.search);
  } catch {
    // The replayer then leads back to the whole list.
  }
}

export function recallList() {
  try {
    return sessionStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}
