import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Clock } from "lucide-react";
import { type ComponentProps, useState } from "react";
import { answer, api } from "../api/client";
import type { Transcript } from "../api/merging";
import { POLL_MS } from "../api/polling";
import type { Turn } from "../api/types";
import { useWords } from "../i18n";
import { useChatWords } from "../i18n/chat";
import { Button } from "../ui/Button";
import { FormDialog } from "../ui/Dialog";
import { Field } from "../ui/fields";
import { RequestError } from "../ui/Notice";
import { Deadline } from "../ui/Time";
import { useStopTurn } from "./turns";

/** Those that have not ended. One that the assistant started has no message until its time, so they are asked for. */
export function BackgroundTasks({ id, transcript }: { id: string; transcript: Transcript }) {
  const { data = [] } = useQuery({
    queryKey: ["background", id, transcript.entries.length],
    queryFn: () => answer(api.GET("/api/v1/background-tasks", { params: { query: { conversation: id } } })),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.some((task) => !task.ended_at) ? POLL_MS : false),
    gcTime: 0,
  });
  return data
    .map((task) => (task.ended_at ? task : (transcript.turns[task.id]?.turn ?? task)))
    .map((task) => task.state !== "ended" && <Task key={task.id} task={task} />);
}

function Task({ task }: { task: Turn }) {
  const t = useWords();
  const w = useChatWords();
  const stop = useStopTurn();
  return (
    <div data-testid="background-task" data-state={task.state}>
      <Clock role="img" aria-label={w.background.one} />
      <bdi className="one-line" title={task.instruction}>
        {task.title}
      </bdi>
      <small>
        {task.state === "scheduled" ? (
          <Deadline at={task.start_at} say={w.background.starts} />
        ) : (
          w.turn.states[task.state]
        )}
      </small>
      {task.state !== "stopping" && (
        <Button
          small
          aria-label={w.background.cancel(task.title)}
          isPending={stop.isPending}
          onPress={() => stop.mutate(task.id)}
        >
          {t.common.cancel}
        </Button>
      )}
      <RequestError error={stop.error} lead={w.turn.notStopped} />
    </div>
  );
}

interface StartProps extends Pick<ComponentProps<typeof FormDialog>, "request" | "onClose"> {
  text: string;
  onStart: (at: string | null) => void;
}

export function StartInBackground({ text, onStart, ...form }: StartProps) {
  const w = useChatWords().background;
  const [at, setAt] = useState("");
  return (
    <FormDialog
      {...form}
      title={w.start}
      action={w.action}
      onSubmit={() => onStart(at ? new Date(at).toISOString() : null)}
    >
      <blockquote dir="auto">{text}</blockquote>
      <p className="aside">{w.hint}</p>
      <Field type="datetime-local" label={w.at} hint={w.atHint} value={at} onChange={setAt} autoFocus />
    </FormDialog>
  );
}
