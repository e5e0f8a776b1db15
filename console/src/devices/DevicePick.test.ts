import { expect, test } from "vitest";
import { deviceOptions } from "./DevicePick";

test("devices of one name are told apart by their owners", () => {
  const devices = ["PC", "PC", "Till"].map((name, n) => ({ id: String(n), name, owner_name: `Clerk ${n}` }));
  expect(deviceOptions(devices).map(([, name]) => name)).toEqual(["PC · Clerk 0", "PC · Clerk 1", "Till"]);
});
