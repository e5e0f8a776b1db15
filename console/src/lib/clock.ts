import { useEffect, useState } from "react";

const HEADER_ERROR_MS = 5000;
let skew = 0;

/** Expiry is the server's to judge, so times are counted on its clock. */
export function setClock(dateHeader: string | null): void {
  const ahead = Date.parse(dateHeader ?? "") - Date.now();
  if (!Number.isNaN(ahead)) skew = Math.abs(ahead) > HEADER_ERROR_MS ? ahead : 0;
}

const serverNow = () => Date.now() + skew;

/** The time, renewed at this interval until `until` has passed. */
export function useNow(everyMs: number, until = Infinity): number {
  const [now, setNow] = useState(serverNow);
  const ticking = now <= until;
  useEffect(() => {
    if (!ticking) return;
    const timer = setInterval(() => setNow(serverNow()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs, ticking]);
  return now;
}

export const inHours = (hours: number) => new Date(serverNow() + hours * 3_600_000).toISOString();

export const utcOffset = () => ({ utc_offset_minutes: -new Date().getTimezoneOffset() });
