function pick(settings: {
  accept?: string;
  multiple?: boolean;
  webkitdirectory?: boolean;
}): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file" }, settings);
  return new Promise((resolve) => {
    input.onchange = () => resolve(Array.from(input.files ?? []));
    input.oncancel = () => resolve([]);
    input.click();
  });
}

/** Opens the system's file dialog. `accept` is as an input's. Empty if it is cancelled. */
export function pickFiles(accept: string, multiple = false): Promise<File[]> {
  return pick({ accept, multiple });
}

/** The same for all the files within a folder. */
export function pickFolder(): Promise<File[]> {
  return pick({ webkitdirectory: true });
}
