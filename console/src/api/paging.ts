/** Rows can have the same time, so a page's edge is a time and an id. */
interface Edge {
  before?: string;
  before_id?: string;
}

export const FIRST_PAGE: Edge = {};

/** `last` is the row at a full page's end. Without one, there is no next page. */
export const edgeAt = <Time extends string>(
  last: (Record<Time, string> & { id: string }) | undefined,
  time: Time,
): Edge | undefined => last && { before: last[time], before_id: last.id };
