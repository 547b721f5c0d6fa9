/** Has the browser save a text as a file. */
export function download(name: string, text: string): void {
  // Browsers add ".txt" to the name of what is marked as plain text.
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
