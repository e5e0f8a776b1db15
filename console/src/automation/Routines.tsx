import { History, Plus, Repeat, Upload } from "lucide-react";
import { Link, useLocation } from "wouter";
import { useChange } from "../api/queries";
import { useWords } from "../i18n";
import { useRoutineWords } from "../i18n/routines";
import { DialogButton } from "../ui/Dialog";
import { Rows } from "../ui/lists";
import { FileButton } from "../ui/FileButton";
import { RequestError } from "../ui/Notice";
import { Intro } from "../ui/Page";
import { Time } from "../ui/Time";
import { SharedWith } from "./parts";
import { useRoutines } from "./queries";
import { createFromFile, NewRoutine } from "./RoutineEditor";
import { SaveAsRoutine } from "./SaveAsRoutine";

export default function Routines() {
  const t = useWords();
  const w = useRoutineWords();
  const [, navigate] = useLocation();
  const upload = useChange(createFromFile, ["automation"]);
  return (
    <>
      <Intro text={w.intro}>
        <DialogButton icon={History} opens={(close) => <SaveAsRoutine onClose={close} />}>
          {w.saveLatest}
        </DialogButton>
        <FileButton
          icon={Upload}
          picks={{ acceptedFileTypes: [".yaml", ".yml", ".json"] }}
          isPending={upload.isPending}
          onFiles={([file]) => file && upload.mutate(file, { onSuccess: ({ id }) => navigate(`/routines/${id}`) })}
        >
          {w.import}
        </FileButton>
        <DialogButton variant="primary" icon={Plus} opens={(close) => <NewRoutine onClose={close} />}>
          {w.new}
        </DialogButton>
      </Intro>
      <RequestError error={upload.error} />
      <Rows query={useRoutines()} icon={Repeat} none={[w.none, w.noneHint]}>
        {(routine) => (
          <li key={routine.id} data-testid="routine">
            <div>
              <Link href={`/routines/${routine.id}`} className="row-link">
                <bdi>{routine.name}</bdi>
              </Link>
              {routine.description && <bdi className="one-line muted">{routine.description}</bdi>}
              <p className="meta">
                <span>{t.plan.version(routine.version)}</span>
                <Time at={routine.updated_at} />
                <SharedWith routine={routine} />
              </p>
            </div>
          </li>
        )}
      </Rows>
    </>
  );
}
