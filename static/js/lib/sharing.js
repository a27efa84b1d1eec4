// On plain http, as on a home network, browsers offer neither the clipboard nor the share sheet,
// so each has an older way to fall back on.

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @returns {Promise<boolean>} If false, the text is left selected.
 */
export async function copyFrom(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.focus();
    field.setSelectionRange(0, field.value.length);
    return document.execCommand("copy");
  }
}

/**
 * @param {ShareData} shared
 * @param {() => Promise<void>} otherwise
 */
export async function shareOr(shared, otherwise) {
  try {
    // Optional: api.Navigator.share
    await navigator.share(shared);
  } catch (error) {
    const cancelled = error instanceof DOMException && error.name === "AbortError";
    if (!cancelled) await otherwise();
  }
}
