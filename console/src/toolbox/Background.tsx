import { useQuery } from "@tanstack/react-query";
import { CalendarClock, CircleStop, Plus } from "lucide-react";
import { useRef, useState } from "react";
import { Link } from "wouter";
import { answer, api, withPath } from "../api/client";
import { POLL_MS } from "../api/polling";
import { useChange, useConversations, useDevices } from "../api/queries";
import type { Schemas } from "../api/types";
import { useLanguage, useWords } from "../i18n";
import { dateAndTime } from "../i18n/time";
import { useToolboxWords } from "../i18n/toolbox";
import { newId } from "../lib/uuid";
import { LOOKS } from "../plans/looks";
import { Badge, type Look } from "../ui/Badge";
import { Button } from "../ui/Button";
import { ChangeDialog, DialogButton } from "../ui/Dialog";
import { Field, LongField, Pick } from "../ui/fields";
import { Rows } from "../ui/lists";
import { Prose, RequestError } from "../ui/Notice";
import { Intro } from "../ui/Page";

type Task = Schemas["TurnView"];

const TASK_LOOKS: Record<Task["state"] | "endedEarly", Look> = {
  scheduled: LOOKS.queued,
  starting: LOOKS.queued,
  thinking: LOOKS.running,
  waiting_for_you: LOOKS.at_desk,
  running: LOOKS.running,
  stopping: LOOKS.cancel_requested,
  // That the model gave its last answer does not show that the work succeeded.
  ended: LOOKS.confirmed,
  endedEarly: LOOKS.stopped,
};

export default function Background() {
  const w = useToolboxWords().background;
  const tasks = useQuery({
    queryKey: ["background"],
    queryFn: () => answer(api.GET("/api/v1/background-tasks")),
    refetchInterval: POLL_MS,
  });
  return (
    <>
      <Intro text={w.intro}>
        <DialogButton variant="primary" icon={Plus} opens={(close) => <Start onClose={close} />}>
          {w.add}
        </DialogButton>
      </Intro>
      <Rows query={tasks} icon={CalendarClock} none={w.none}>
        {(task) => <Row key={task.id} task={task} />}
      </Rows>
    </>
  );
}

function Row({ task }: { task: Task }) {
  const { background: w, stop: stopLabel } = useToolboxWords();
  const language = useLanguage();
  const stop = useChange(
    () => answer(api.POST("/api/v1/turns/{turn_id}/stop", withPath({ turn_id: task.id }))),
    ["background"],
  );
  const state = task.state === "ended" && task.error ? "endedEarly" : task.state;
  return (
    <li data-testid="background-task" data-state={task.state}>
      <div className="lines">
        <Link className="row-link one-line" href={`/chat/${task.conversation_id}`}>
          <bdi>{task.title || task.instruction}</bdi>
        </Link>
        <p className="meta">
          <Badge bare look={TASK_LOOKS[state]}>
            {w.states[state]}
          </Badge>
          <time dateTime={task.start_at}>{dateAndTime(task.start_at, language)}</time>
        </p>
        {task.error && (
          <p className="aside">
            <Prose>{task.error.message[language]}</Prose>
          </p>
        )}
        <RequestError error={stop.error} />
      </div>
      {task.state !== "ended" && task.state !== "stopping" && (
        <Button small icon={CircleStop} isPending={stop.isPending} onPress={() => stop.mutate()}>
          {stopLabel}
        </Button>
      )}
    </li>
  );
}

function Start({ onClose }: { onClose: () => void }) {
  const t = useWords();
  const w = useToolboxWords().background;
  const devices = useDevices().data ?? [];
  const conversations = useConversations().data ?? [];
  // Fixed for this form, so that trying again starts no second task.
  const [taskId] = useState(newId);
  const made = useRef<string>(null);
  const [text, setText] = useState("");
  const [deviceId, setDeviceId] = useState(devices[0]?.id ?? "");
  const [conversation, setConversation] = useState("");
  const [at, setAt] = useState("");
  async function start() {
    const into = conversation || (made.current ??= (await answer(api.POST("/api/v1/conversations"))).id);
    const body = {
      id: taskId,
      text,
      device_id: deviceId || null,
      at: at ? new Date(at).toISOString() : null,
      utc_offset_minutes: -new Date().getTimezoneOffset(),
    };
    return answer(
      api.POST("/api/v1/conversations/{conversation_id}/background-tasks", {
        ...withPath({ conversation_id: into }),
        body,
      }),
    );
  }
  return (
    <ChangeDialog
      title={w.add}
      holdsOn
      action={at ? w.schedule : w.start}
      change={start}
      refreshes={["background", "conversations"]}
      onClose={onClose}
    >
      <LongField label={w.instruction} hint={w.instructionHint} value={text} onChange={setText} isRequired autoFocus />
      <Pick
        label={t.chat.device}
        options={[...devices.map(({ id, name }) => [id, name] as const), ["", w.noDevice]]}
        value={deviceId}
        onChange={setDeviceId}
      />
      <Pick
        label={w.reportsTo}
        hint={w.reportsHint}
        options={[["", w.newConversation], ...conversations.map(({ id, title }) => [id, title] as const)]}
        value={conversation}
        onChange={setConversation}
      />
      <Field label={w.at} hint={w.atHint} type="datetime-local" value={at} onChange={setAt} />
    </ChangeDialog>
  );
}
