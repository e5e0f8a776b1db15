/** Lists have no stream of their own. They are read again this often while the tab is in view. */
export const POLL_MS = 5000;
/** For what only a person changes, and rarely. */
export const SELDOM_MS = 30_000;
const SOONEST_MS = 100;
const LATEST_MS = 1000;

interface Polled {
  state: { dataUpdatedAt: number; error: Error | null };
}

const phases = new WeakMap<Polled, { phase: unknown; since: number }>();

/**
 * When to read a table, a fleet or a script again, since these have no stream either. The wait is a quarter of the
 * time that its `phase` has lasted, so short work ends on screen at once and long work costs one read a second.
 */
export function whileWorking(query: Polled, phase: unknown): number {
  const { dataUpdatedAt: now, error } = query.state;
  if (error) return POLL_MS;
  const held = phases.get(query);
  const since = held && held.phase === phase ? held.since : now;
  phases.set(query, { phase, since });
  return Math.min(Math.max((now - since) / 4, SOONEST_MS), LATEST_MS);
}
