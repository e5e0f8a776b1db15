import { Eye } from "lucide-react";
import { createContext, useState } from "react";
import { answer, api } from "../api/client";
import { useChange, useSession, useShares } from "../api/queries";
import { useWords } from "../i18n";
import { Copyable } from "../ui/Copy";
import { FormDialog, ShownOnce } from "../ui/Dialog";
import { ChoiceField } from "../ui/fields";
import { Notice } from "../ui/Notice";
import { PersonPick } from "../ui/PersonPick";
import { Deadline } from "../ui/Time";

const HOURS = [1, 8, 24, 168];

interface Work {
  run_id?: string | null;
  conversation_id?: string | null;
}

/** True inside someone else's conversation, where nothing can be confirmed. */
export const Shared = createContext(false);

export const pathOf = ({ run_id: run, conversation_id: conversation }: Work) =>
  run ? `/runs/${run}` : `/shared/${conversation ?? ""}`;

export function ShareDialog({ work, onClose }: { work: Work; onClose: () => void }) {
  const t = useWords();
  const { user } = useSession();
  const [reader, setReader] = useState("");
  const [hours, setHours] = useState(24);
  const share = useChange(
    () => answer(api.POST("/api/v1/shares", { body: { ...work, reader_id: reader, hours } })),
    ["shares"],
  );
  if (share.data) {
    return (
      <ShownOnce key="link" title={t.share.title} onClose={onClose}>
        <p>{t.share.given(share.data.reader.name)}</p>
        <Copyable text={`${location.origin}/app${pathOf(work)}`} />
      </ShownOnce>
    );
  }
  return (
    <FormDialog
      title={t.share.title}
      action={t.share.action}
      isIncomplete={!reader}
      request={share}
      onSubmit={share.mutate}
      onClose={onClose}
    >
      <p>{work.run_id ? t.share.run : t.share.conversation}</p>
      <PersonPick except={user.id} value={reader} onChange={setReader} />
      <ChoiceField label={t.common.lifetime} options={HOURS} value={hours} name={t.common.hours} onChange={setHours} />
    </FormDialog>
  );
}

export function SharedNotice({ id }: { id: string }) {
  const t = useWords();
  const share = useShares().data?.findLast((each) => each.run_id === id || each.conversation_id === id);
  return (
    <Notice tone="busy" icon={Eye} data-testid="shared">
      {t.share.readOnly(share?.owner.name)}{" "}
      {share && (
        <span className="muted">
          <Deadline at={share.expires_at} say={t.plan.expires} />
        </span>
      )}
    </Notice>
  );
}
