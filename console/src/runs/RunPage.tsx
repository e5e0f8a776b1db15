import { MessageSquare, Share2 } from "lucide-react";
import { Link } from "wouter";
import { useRun } from "../api/following";
import { usePlan } from "../api/queries";
import type { RunUpdate } from "../api/types";
import { RunOffers } from "../automation/RunOffers";
import { LOCALES, useLanguage, useWords } from "../i18n";
import { useRunWords } from "../i18n/runs";
import { ShareDialog, SharedNotice } from "../plans/Share";
import { DialogButton } from "../ui/Dialog";
import { Fold } from "../ui/Fold";
import { Unloaded } from "../ui/Notice";
import { Page } from "../ui/Page";
import { RunAndSequels } from "./RunAndSequels";
import { TemporalLink } from "./TemporalLink";

export default function RunPage({ id }: { id: string }) {
  const t = useWords();
  const w = useRunWords();
  const { data, error, retry } = useRun(id, true);
  const plan = usePlan(data?.run.plan_id ?? "", data !== undefined).data;
  const actions = (
    <div className="actions">
      {plan?.conversation_id && (
        <Link href={`/chat/${plan.conversation_id}`} className="button plain">
          <MessageSquare />
          {w.inChat}
        </Link>
      )}
      <TemporalLink runId={id} />
      {data && !data.shared && (
        <DialogButton
          icon={Share2}
          data-testid="share"
          opens={(close) => <ShareDialog work={{ run_id: id }} onClose={close} />}
        >
          {t.share.action}
        </DialogButton>
      )}
    </div>
  );
  return (
    <Page
      title={data?.run.title || w.one}
      windowTitle={w.one}
      back={{ to: "/runs", name: w.all }}
      intro={data && <code>{data.run.id}</code>}
      action={actions}
    >
      {data ? (
        <>
          {data.shared && <SharedNotice id={id} />}
          <RunAndSequels runId={id} />
          <RunOffers update={data} />
          <Events events={data.events} />
        </>
      ) : (
        <Unloaded error={error} retry={retry} />
      )}
    </Page>
  );
}

function Events({ events }: Pick<RunUpdate, "events">) {
  const clock = new Intl.DateTimeFormat(LOCALES[useLanguage()], {
    hour: "2-digit",
    minute: "2-digit",
    second: "2-digit",
    fractionalSecondDigits: 3,
    hourCycle: "h23",
  });
  return (
    <Fold title={useRunWords().events}>
      <ol className="log">
        {events.map(({ seq, at, kind, step_index: index }) => (
          <li key={seq} data-testid="event" data-seq={seq}>
            <time dateTime={at}>{clock.format(new Date(at))}</time> {kind} {index !== null && `#${index + 1}`}
          </li>
        ))}
      </ol>
    </Fold>
  );
}
