import { createStore } from "../lib/store";
import type { ClientFrame, ServerFrame } from "./types";

const SIGNED_OUT_CLOSE_CODE = 4401;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;

export interface Follower {
  stream: "run" | "conversation" | "waiting";
  /** Asked at every connection, so that the stream resumes where the screen stands. */
  cursor: () => number;
  receive: (frame: ServerFrame) => void;
}

interface Watcher {
  signedOut: () => void;
  dropped: () => void;
  restored: () => void;
}

/** One connection to `/ws/console`, shared by everything on the page and reopened whenever it drops. */
class Streams {
  readonly state = createStore<"connecting" | "live" | "reconnecting">("connecting");
  private readonly followers = new Map<string, Set<Follower>>();
  private socket: WebSocket | null = null;
  private retry?: ReturnType<typeof setTimeout>;

  open(url: string, watcher: Watcher, failures = 0): void {
    const socket = (this.socket = new WebSocket(url));
    socket.onopen = () => {
      failures = 0;
      if (this.state.get() === "reconnecting") watcher.restored();
      this.state.set("live");
      for (const [id, [first]] of this.followers) if (first) this.subscribe(id, first);
    };
    socket.onmessage = ({ data }: MessageEvent<string>) => this.deliver(JSON.parse(data) as ServerFrame);
    socket.onclose = ({ code }) => {
      if (code === SIGNED_OUT_CLOSE_CODE) {
        watcher.signedOut();
        return;
      }
      this.state.set("reconnecting");
      const wait = Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS) * (0.75 + Math.random() / 2);
      this.retry = setTimeout(() => this.open(url, watcher, failures + 1), wait);
      watcher.dropped();
    };
  }

  close(): void {
    clearTimeout(this.retry);
    if (this.socket) this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket?.close();
    this.socket = null;
    this.state.set("connecting");
  }

  /** Returns the function that stops following. */
  follow(id: string, follower: Follower): () => void {
    const group = this.followers.get(id) ?? new Set();
    this.followers.set(id, group.add(follower));
    if (group.size === 1) this.subscribe(id, follower);
    return () => {
      group.delete(follower);
      if (group.size > 0 || this.followers.get(id) !== group) return;
      this.followers.delete(id);
      this.send({ type: "unsubscribe", id });
    };
  }

  private deliver(frame: ServerFrame): void {
    if (frame.id === null) return;
    const group = this.followers.get(frame.id);
    if (frame.type === "refused") this.followers.delete(frame.id);
    group?.forEach((follower) => follower.receive(frame));
  }

  private subscribe(id: string, { stream, cursor }: Follower): void {
    this.send({ type: "subscribe", stream, id, after: cursor() });
  }

  private send(frame: ClientFrame): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(frame));
  }
}

export const streams = new Streams();
