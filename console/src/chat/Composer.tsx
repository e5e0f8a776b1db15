import { useIsMutating, useMutation } from "@tanstack/react-query";
import { ArrowUp, Clock, Paperclip, Square, SquareSlash } from "lucide-react";
import { type Ref, useCallback, useImperativeHandle, useLayoutEffect, useRef, useState } from "react";
import { FileTrigger } from "react-aria-components";
import { flushSync } from "react-dom";
import { useLocation } from "wouter";
import { answer, api, refresh, withPath } from "../api/client";
import { takeMessages } from "../api/following";
import { useSession } from "../api/queries";
import type { Device } from "../api/types";
import { useWords } from "../i18n";
import { useChatWords } from "../i18n/chat";
import { utcOffset } from "../lib/clock";
import { useStore } from "../lib/store";
import { Button } from "../ui/Button";
import { Notice, RequestError } from "../ui/Notice";
import { DraftFiles, DropZone, useAttaching } from "./Attachments";
import { StartInBackground } from "./Background";
import { CommandList } from "./CommandList";
import { firstSlot, SLOT } from "./commands";
import { amendDraft, attemptFor, drafts, NEW_CHAT, sends } from "./drafts";
import { CHANGING, conversationFor, useModelInUse, useSettings } from "./settings";
import { useOpenTurn, useStopTurn } from "./turns";

export interface ComposerHandle {
  /** Sends a whole command. One with a slot, or beside a draft, is only put in the box. */
  offer: (command: string) => void;
}

interface Outgoing {
  key: string;
  deviceId: string | null;
  task?: { at: string | null };
}

async function deliver({ key, deviceId, task }: Outgoing): Promise<string> {
  const attempt = attemptFor(drafts.get()[key] ?? { text: "" }, deviceId, task);
  amendDraft(key, { attempt });
  const id = await conversationFor(key);
  const path = withPath({ conversation_id: id });
  const { text, attachments } = attempt;
  const body = { id: attempt.id, text, attachments, device_id: deviceId, ...utcOffset() };
  if (task) {
    const request = { ...path, body: { ...body, ...task } };
    await answer(api.POST("/api/v1/conversations/{conversation_id}/background-tasks", request));
  } else {
    takeMessages(id, await answer(api.POST("/api/v1/conversations/{conversation_id}/messages", { ...path, body })));
  }

  // Whatever was typed or attached while this was on its way stays.
  const { text: typed = "", files = [] } = drafts.get()[key] ?? {};
  const rest = {
    text: typed.startsWith(text) ? typed.slice(text.length) : typed,
    // An upload that is under way reports to the draft in which it began.
    files: files.filter(({ path }) => (path ? !attachments.includes(path) : key === id)),
  };
  drafts.set({ ...drafts.get(), [key]: { text: "" }, [id]: rest });
  refresh("conversations");
  return id;
}

interface Props {
  conversationId: string | undefined;
  device: Device | undefined;
  /** False until the devices are known, so that a quick message does not go out without one. */
  ready: boolean;
  ref: Ref<ComposerHandle>;
}

export function Composer({ conversationId, device, ready, ref }: Props) {
  const t = useWords();
  const w = useChatWords();
  const { message_chars: most } = useSession();
  const [, navigate] = useLocation();
  const key = conversationId ?? NEW_CHAT;
  const { text = "", files = [] } = useStore(drafts)[key] ?? {};
  const { name: model } = useModelInUse(useSettings(key));
  const turn = useOpenTurn(conversationId);
  const box = useRef<HTMLTextAreaElement>(null);
  const [opened, setOpened] = useState<"commands" | "background" | null>(null);
  const send = useMutation({ mutationFn: deliver });
  const stop = useStopTurn();
  const attaching = useAttaching(key);
  // A message must not overtake a change of mode, or leave without one of its files.
  const isSettled = useIsMutating({ mutationKey: CHANGING }) === 0 && files.every(({ path }) => path);
  const over = text.length > most ? Array.from(text).length - most : 0;
  const canSend = ready && isSettled && text.trim() !== "" && over <= 0;

  const focusBox = useCallback(() => {
    // On a touch screen, this would raise the keyboard over the conversation.
    if (matchMedia("(pointer: fine)").matches) box.current?.focus();
  }, []);
  useLayoutEffect(focusBox, [focusBox, key]);

  function submit(task?: Outgoing["task"]) {
    if (canSend) dispatch(task);
  }

  function dispatch(task?: Outgoing["task"]) {
    if (send.isPending) return;
    const from = location.pathname;
    attaching.clear();
    send.mutate(
      { key, deviceId: device?.id ?? null, task },
      {
        onSuccess(id) {
          if (task) setOpened(null);
          if (id !== key && location.pathname === from) navigate(`/chat/${id}`);
        },
      },
    );
  }

  function insert(command: string) {
    const before = text.trim() ? `${text.trimEnd()}\n` : "";
    const [start, end] = firstSlot(command);
    flushSync(() => {
      setOpened(null);
      amendDraft(key, { text: before + command });
    });
    box.current?.focus();
    box.current?.setSelectionRange(before.length + start, before.length + end);
  }

  function offer(command: string) {
    if (send.isPending) return;
    if (!ready || !isSettled || text.trim() || SLOT.test(command)) {
      insert(command);
      return;
    }
    amendDraft(key, { text: command });
    dispatch();
    focusBox();
  }
  useImperativeHandle(ref, () => ({ offer }));

  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.style.height = "auto";
    if (text) box.current.style.height = `${box.current.scrollHeight}px`;
  }, [text]);

  function placeholder() {
    if (turn) return w.turn.redirect;
    if (files.length > 0) return w.files.needsText;
    if (!model) return t.chat.commandPlaceholder;
    return device ? t.chat.askPlaceholder(device.name) : t.chat.plainPlaceholder;
  }

  const retry = (
    <Button small data-testid="resend" onPress={() => submit()}>
      {t.common.retry}
    </Button>
  );
  return (
    <>
      {send.variables?.key === key && !send.variables.task && (
        <RequestError error={send.error} lead={t.chat.notSent} action={retry} />
      )}
      {turn && stop.variables === turn.id && <RequestError error={stop.error} lead={w.turn.notStopped} />}
      {attaching.problems}
      {over > 0 && (
        <Notice tone="bad" role="alert">
          {t.chat.tooLong(over)}
        </Notice>
      )}
      <div className="composer">
        <DraftFiles draftKey={key} files={files} />
        <textarea
          ref={box}
          rows={1}
          dir="auto"
          enterKeyHint="send"
          aria-label={t.chat.message}
          data-testid="composer"
          placeholder={placeholder()}
          value={text}
          onChange={(event) => amendDraft(key, { text: event.target.value })}
          onPaste={(event) => {
            // Cells copied from a spreadsheet come with a picture of themselves, and the text is what is meant.
            const { files: pasted, types } = event.clipboardData;
            if (pasted.length === 0 || (types.includes("text/plain") && types.includes("text/html"))) return;
            event.preventDefault();
            attaching.attach(pasted);
          }}
          onKeyDown={(event) => {
            if (!sends(event.nativeEvent)) return;
            event.preventDefault();
            submit();
          }}
        />
        <div className="composer-tools">
          <FileTrigger allowsMultiple onSelect={(chosen) => chosen && attaching.attach(chosen)}>
            <Button variant="quiet" small icon={Paperclip} aria-label={w.files.attach} />
          </FileTrigger>
          {device && (
            <Button
              variant="quiet"
              small
              icon={SquareSlash}
              aria-label={t.chat.commands}
              onPress={() => setOpened("commands")}
            >
              {t.chat.commands}
            </Button>
          )}
          {model && text.trim() && (
            <Button
              variant="quiet"
              small
              icon={Clock}
              aria-label={w.background.start}
              isDisabled={!canSend}
              onPress={() => setOpened("background")}
            >
              {w.background.start}
            </Button>
          )}
          <small>{turn ? text.trim() && w.turn.redirects : t.chat.keys}</small>
          {turn && (
            <Button
              icon={Square}
              aria-label={w.turn.stop}
              data-testid="stop-turn"
              isPending={turn.state === "stopping" || (stop.isPending && stop.variables === turn.id)}
              onPress={() => {
                stop.mutate(turn.id);
                focusBox();
              }}
            >
              {t.run.stop}
            </Button>
          )}
          <Button
            variant="primary"
            icon={ArrowUp}
            aria-label={t.chat.send}
            data-testid="send"
            isDisabled={!canSend}
            isPending={send.isPending}
            onPress={() => submit()}
          />
        </div>
      </div>
      <DropZone onDrop={attaching.attach} />
      {opened === "commands" && device && (
        <CommandList deviceId={device.id} onPick={insert} onClose={() => setOpened(null)} />
      )}
      {opened === "background" && (
        <StartInBackground
          text={text}
          request={send}
          onStart={(at) => submit({ at })}
          onClose={() => setOpened(null)}
        />
      )}
    </>
  );
}
