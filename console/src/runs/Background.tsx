import { useQuery } from "@tanstack/react-query";
import { CalendarClock, CircleStop, Plus } from "lucide-react";
import { useRef, useState } from "react";
import { Link } from "wouter";
import { answer, api, withPath } from "../api/client";
import { POLL_MS } from "../api/polling";
import { useConversations, useDevices } from "../api/queries";
import type { Turn } from "../api/types";
import { useStopTurn } from "../chat/turns";
import { deviceOptions } from "../devices/DevicePick";
import { useLanguage, useWords } from "../i18n";
import { useRunWords } from "../i18n/runs";
import { utcOffset } from "../lib/clock";
import { newId } from "../lib/uuid";
import { LOOKS } from "../plans/looks";
import { Badge, type Look } from "../ui/Badge";
import { Button } from "../ui/Button";
import { ChangeDialog, DialogButton } from "../ui/Dialog";
import { Field, LongField, Pick } from "../ui/fields";
import { Rows } from "../ui/lists";
import { Prose, RequestError } from "../ui/Notice";
import { Intro } from "../ui/Page";
import { Moment } from "../ui/Time";

const TASK_LOOKS: Record<Turn["state"] | "endedEarly", Look> = {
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
  const w = useRunWords().background;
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

function Row({ task }: { task: Turn }) {
  const t = useWords();
  const w = useRunWords().background;
  const language = useLanguage();
  const stop = useStopTurn();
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
          <Moment at={task.start_at} />
        </p>
        {task.error && (
          <p className="aside">
            <Prose>{task.error.message[language]}</Prose>
          </p>
        )}
        <RequestError error={stop.error} />
      </div>
      {task.state !== "ended" && task.state !== "stopping" && (
        <Button small icon={CircleStop} isPending={stop.isPending} onPress={() => stop.mutate(task.id)}>
          {t.run.stop}
        </Button>
      )}
    </li>
  );
}

function Start({ onClose }: { onClose: () => void }) {
  const t = useWords();
  const w = useRunWords().background;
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
      ...utcOffset(),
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
        options={[...deviceOptions(devices), ["", w.noDevice]]}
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
