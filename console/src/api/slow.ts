const GIVE_UP_MS = 10 * 60_000;

/** Options for a request that waits on a model, an MCP server or a large file. */
export const slowly = { fetch: (request: Request) => fetch(request, { signal: AbortSignal.timeout(GIVE_UP_MS) }) };

/** Options for a request whose body is the file itself. */
export const sending = (file: File) => ({
  ...slowly,
  body: "",
  bodySerializer: () => file,
  headers: { "Content-Type": "application/octet-stream" },
});

/** For a file that goes inside a JSON body. */
export const inBase64 = (file: File) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(file.name));
    reader.readAsDataURL(file);
  });
