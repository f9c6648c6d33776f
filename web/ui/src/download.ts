/** In milliseconds. A browser may ask the user where to save before it reads the file. */
const TIME_TO_READ = 5 * 60_000;

/** Hands a file to the browser to save. */
export function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIME_TO_READ);
}
