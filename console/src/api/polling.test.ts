import { expect, test } from "vitest";
import { POLL_MS, whileWorking } from "./polling";

test("work is read often at the start of each phase, and seldom while reading fails", () => {
  const query = { state: { dataUpdatedAt: 0, error: null as Error | null } };
  function waitAt(time: number, phase: string) {
    query.state.dataUpdatedAt = time;
    return whileWorking(query, phase);
  }
  expect([5000, 7000, 60_000].map((time) => waitAt(time, "proposed"))).toEqual([100, 500, 1000]);
  expect(waitAt(61_000, "running")).toBe(100);
  query.state.error = new Error();
  expect(waitAt(61_000, "running")).toBe(POLL_MS);
});
