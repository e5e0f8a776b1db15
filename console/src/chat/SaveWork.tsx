import { Repeat } from "lucide-react";
import { type ComponentProps, use } from "react";
import { useRun } from "../api/following";
import { later } from "../frame/later";
import { useCardWords } from "../i18n/cards";
import { Shared } from "../plans/Share";
import { DialogButton } from "../ui/Dialog";

const SaveAsRoutine = later(async () => ({ default: (await import("../automation/SaveAsRoutine")).SaveAsRoutine }));

export function SaveWork({ from }: Pick<ComponentProps<typeof SaveAsRoutine>, "from">) {
  const w = useCardWords();
  if (use(Shared)) return null;
  return (
    <div className="save-work">
      <DialogButton
        variant="quiet"
        small
        icon={Repeat}
        opens={(close) => <SaveAsRoutine from={from} onClose={close} />}
      >
        {w.saveRoutine}
      </DialogButton>
    </div>
  );
}

export function SaveRun({ id }: { id: string }) {
  const { data } = useRun(id);
  return data?.run.status === "succeeded" && !data.withheld && <SaveWork from={{ run_id: id }} />;
}
