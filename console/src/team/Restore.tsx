import { useQuery } from "@tanstack/react-query";
import { DatabaseBackup } from "lucide-react";
import { useState } from "react";
import { answer, api } from "../api/client";
import { POLL_MS } from "../api/polling";
import { useMay } from "../api/queries";
import type { Schemas } from "../api/types";
import { useLanguage } from "../i18n";
import { useRestoreWords } from "../i18n/restore";
import { dateAndTime } from "../i18n/time";
import { LOOKS } from "../plans/looks";
import { Badge } from "../ui/Badge";
import { ChangeDialog, DialogButton } from "../ui/Dialog";
import { LongField } from "../ui/fields";
import { Part } from "../ui/lists";
import { Empty, Loaded, Prose } from "../ui/Notice";
import { Intro } from "../ui/Page";
import { Time } from "../ui/Time";

type Details = Schemas["RestoreDetails"];

export default function Restore() {
  const w = useRestoreWords();
  const query = useQuery({
    queryKey: ["restore"],
    queryFn: () => answer(api.GET("/api/v1/restore")),
    refetchInterval: POLL_MS,
  });
  return (
    <>
      <Intro text={w.intro} />
      <Loaded query={query}>
        {({ epoch, restore }) =>
          restore ? (
            <>
              <Summary epoch={epoch} restore={restore} />
              <Journals devices={restore.devices} />
              <Interrupted restore={restore} />
            </>
          ) : (
            <Empty icon={DatabaseBackup} title={w.none} hint={w.noneHint} data-testid="empty" />
          )
        }
      </Loaded>
    </>
  );
}

function Summary({ epoch, restore }: { epoch: number; restore: Details }) {
  const w = useRestoreWords();
  const language = useLanguage();
  const isAdmin = useMay()("administer");
  const { reviewed_at: reviewedAt } = restore;
  return (
    <div className="panel form stack" data-testid="restore" data-state={reviewedAt ? "reviewed" : "awaiting"}>
      <div className="section-head">
        <h2>{w.causes[restore.cause]}</h2>
        <Badge look={reviewedAt ? LOOKS.succeeded : LOOKS.awaiting_approval}>
          {reviewedAt ? w.reviewed(restore.reviewed_by ?? "") : w.awaits}
        </Badge>
      </div>
      <p>{w.missing(dateAndTime(restore.known_until, language), dateAndTime(restore.started_at, language))}</p>
      <div className="lines">
        <h3 className="aside">{w.toCheck}</h3>
        <ul className="bullets">
          {restore.to_check.map((each) => (
            <li key={each.en}>
              <Prose>{each[language]}</Prose>
            </li>
          ))}
        </ul>
      </div>
      {restore.note && <blockquote dir="auto">{restore.note}</blockquote>}
      {!reviewedAt && isAdmin && (
        <div className="actions">
          <DialogButton variant="primary" opens={(close) => <Review epoch={epoch} onClose={close} />}>
            {w.allow}
          </DialogButton>
        </div>
      )}
    </div>
  );
}

function Review({ epoch: shown, onClose }: { epoch: number; onClose: () => void }) {
  const w = useRestoreWords();
  // As it was on opening, so that a later restore is not passed unseen.
  const [epoch] = useState(shown);
  const [note, setNote] = useState("");
  return (
    <ChangeDialog
      title={w.allowTitle}
      action={w.allow}
      change={() => answer(api.POST("/api/v1/restore/review", { body: { epoch, note } }))}
      refreshes={["restore", "stop"]}
      onClose={onClose}
    >
      <p>{w.allowHint}</p>
      <LongField label={w.note} rows={3} maxLength={2000} value={note} onChange={setNote} />
    </ChangeDialog>
  );
}

function Journals({ devices }: { devices: Details["devices"] }) {
  const w = useRestoreWords();
  return (
    devices.length > 0 && (
      <Part title={w.devices}>
        <ul className="rows wrapping">
          {devices.map(({ device_id: id, device, heard_at: heardAt, unrecorded_steps: steps, last_step_at: last }) => (
            <li key={id} data-testid="journal">
              <div>
                <bdi className="row-title">{device}</bdi>
                {last && (
                  <p className="meta">
                    <Time at={last} say={w.lastStep} />
                  </p>
                )}
              </div>
              <Badge
                bare
                look={steps > 0 ? LOOKS.unknown_outcome : heardAt ? LOOKS.succeeded : LOOKS.waiting_for_desktop}
              >
                {steps > 0 ? w.unrecorded(steps) : heardAt ? w.nothingMissing : w.notHeard}
              </Badge>
            </li>
          ))}
        </ul>
      </Part>
    )
  );
}

function Interrupted({ restore: { interrupted, counts } }: { restore: Details }) {
  const w = useRestoreWords();
  const all = Object.values(counts).reduce((sum, count) => sum + count, 0);
  return (
    all > 0 && (
      <Part title={w.interrupted}>
        <p className="aside">
          {w.interruptedHint} {all > interrupted.length && w.firstOf(interrupted.length, all)}
        </p>
        <ul className="rows wrapping">
          {interrupted.map(({ kind, id, owner, device, unknown }) => (
            <li key={kind + id} data-testid="interrupted">
              <div>
                <p className="row-title">{w.kinds[kind]}</p>
                <p className="meta">
                  <bdi>{owner}</bdi>
                  {device && <bdi>{device}</bdi>}
                  <code>{id}</code>
                </p>
              </div>
              {unknown > 0 && (
                <Badge bare look={LOOKS.unknown_outcome}>
                  {w.unknown(unknown)}
                </Badge>
              )}
            </li>
          ))}
        </ul>
      </Part>
    )
  );
}
