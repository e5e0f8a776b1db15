import { useRef } from "react";

/** `crypto.randomUUID` is missing from pages served over plain HTTP beyond loopback. */
export function newId(): string {
  return "10000000-1000-4000-8000-100000000000".replace(/[018]/g, (digit) => {
    const [random = 0] = crypto.getRandomValues(new Uint8Array(1));
    return (digit === "8" ? 8 + (random & 3) : random & 15).toString(16);
  });
}

/** The same request keeps its id, so that trying again after a lost answer does nothing twice. A changed one gets another. */
export function useRequestId(): <T extends object>(request: T) => T & { id: string } {
  const sent = useRef({ id: "", content: "" });
  return (request) => {
    const content = JSON.stringify(request);
    if (content !== sent.current.content) sent.current = { id: newId(), content };
    return { ...request, id: sent.current.id };
  };
}
