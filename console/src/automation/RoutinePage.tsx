import { CalendarClock, Download, Eraser, FileCode, LayoutGrid, Share2, Table2 } from "lucide-react";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import { answer, api, withPath } from "../api/client";
import { ROLES_THAT_RUN } from "../api/types";
import { useWords } from "../i18n";
import { useRoutineWords } from "../i18n/routines";
import { useTableWords } from "../i18n/tables";
import { ChangeDialog } from "../ui/Dialog";
import { Checks, Pick } from "../ui/fields";
import { Part } from "../ui/lists";
import { Notice } from "../ui/Notice";
import { RowMenu, useDeletion } from "../ui/RowMenu";
import { Time } from "../ui/Time";
import { ForgetKeys } from "./ForgetKeys";
import { Detail, ResetSteps, SharedWith, Steps, stillReadable, Unread } from "./parts";
import { ROUTINE, type Routine, useRoutine } from "./queries";
import { EditRoutine } from "./RoutineEditor";
import { RunRoutine } from "./RunRoutine";

const USES = [
  ["tables", Table2],
  ["schedules", CalendarClock],
  ["fleets", LayoutGrid],
] as const;

export default function RoutinePage({ id }: { id: string }) {
  const t = useWords();
  const w = useRoutineWords();
  const { forget } = useTableWords();
  const deletion = useDeletion();
  const [, navigate] = useLocation();
  const [version, setVersion] = useState<number>();
  const query = useRoutine(id, version);
  const routine = stillReadable(query);
  if (!routine) return <Unread of="routines" query={query} />;

  const { name, editable, latest_version: latest } = routine;
  const showLatest = () => setVersion(undefined);
  async function remove() {
    await answer(api.DELETE(ROUTINE, withPath({ routine_id: id })));
    navigate("/routines");
  }
  const menu = editable && (
    <RowMenu
      name={name}
      label={t.common.edit}
      items={[
        {
          label: w.editYaml,
          icon: FileCode,
          opens: (close) => <EditRoutine routine={routine} onSaved={showLatest} onClose={close} />,
        },
        { label: w.share, icon: Share2, opens: (close) => <Sharing routine={routine} onClose={close} /> },
        { label: forget.title, icon: Eraser, opens: (close) => <ForgetKeys routineId={id} onClose={close} /> },
        deletion({ title: t.common.deleteTitle(name), hint: w.deleteHint, change: remove, refreshes: ["automation"] }),
      ]}
    />
  );
  return (
    <Detail of="routines" title={name} intro={routine.description} action={menu}>
      {routine.version < latest && <Notice tone="warn">{w.older(routine.version, latest)}</Notice>}
      <div className="card" data-testid="routine-steps">
        <div className="card-head">
          <div>
            <h2>{t.plan.steps(routine.steps.length)}</h2>
            <p className="meta">
              <span>{t.plan.version(routine.version)}</span>
              {routine.version === latest && <Time at={routine.updated_at} />}
              <SharedWith routine={routine} />
            </p>
          </div>
          <div className="card-status versions">
            {editable && latest > 1 && (
              <Pick
                label={w.version}
                options={Array.from({ length: latest }, (_, n) => [latest - n, t.plan.version(latest - n)] as const)}
                value={version ?? latest}
                onChange={(chosen) => setVersion(chosen === latest ? undefined : chosen)}
              />
            )}
            <a href={`/api/v1/routines/${id}/file?version=${routine.version}`} download className="button plain">
              <Download />
              {w.export}
            </a>
          </div>
        </div>
        <Steps sentences={routine.steps} />
        <ResetSteps sentences={routine.reset} />
      </div>
      <Part title={w.runOnce}>
        <RunRoutine routine={routine} />
      </Part>
      <Part title={w.runMany}>
        <ul className="rows">
          {USES.map(([kind, Icon]) => (
            <li key={kind}>
              <span className="tile">
                <Icon />
              </span>
              <div>
                <Link href={`/${kind}/new?routine=${id}`} className="row-link">
                  {w.uses[kind][0]}
                </Link>
                <p className="aside">{w.uses[kind][1]}</p>
              </div>
            </li>
          ))}
        </ul>
      </Part>
    </Detail>
  );
}

function Sharing({ routine, onClose }: { routine: Routine; onClose: () => void }) {
  const t = useWords();
  const w = useRoutineWords();
  const [roles, setRoles] = useState(routine.shared_with);
  return (
    <ChangeDialog
      title={w.share}
      action={t.common.save}
      change={() => answer(api.PUT(`${ROUTINE}/sharing`, { ...withPath({ routine_id: routine.id }), body: { roles } }))}
      refreshes={["automation"]}
      onClose={onClose}
    >
      <Checks
        label={w.roles}
        hint={w.shareHint}
        options={ROLES_THAT_RUN.map((role) => [role, t.frame.roles[role]] as const)}
        value={roles}
        onChange={setRoles}
      />
    </ChangeDialog>
  );
}
