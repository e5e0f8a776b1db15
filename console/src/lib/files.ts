const FILES = "/api/v1/workspace/files/";
const UNITS = ["B", "KiB", "MiB", "GiB", "TiB"];

export const fileName = (path: string) => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** Always built here from a path, so that a step's output cannot point a link anywhere else. */
export const workspaceAddress = (path: string) => FILES + encodeURIComponent(path);

export function fileSize(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), UNITS.length - 1);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${UNITS[power] ?? ""}`;
}
