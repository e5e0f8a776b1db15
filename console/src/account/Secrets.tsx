import { LockKeyhole, Pencil, Plus } from "lucide-react";
import { useState } from "react";
import { answer, api, withPath } from "../api/client";
import { useSecrets } from "../api/queries";
import type { Secret } from "../api/types";
import { useWords } from "../i18n";
import { useAccountWords } from "../i18n/account";
import { ChangeDialog, DialogButton } from "../ui/Dialog";
import { Field, ListField } from "../ui/fields";
import { Rows } from "../ui/lists";
import { Intro } from "../ui/Page";
import { RowMenu, useDeletion } from "../ui/RowMenu";
import { Tags } from "../ui/Tags";
import { Time } from "../ui/Time";

const ROUTE = "/api/v1/secrets/{secret_name}";
/** The name goes into an address, where a slash or a leading dot would lead somewhere else. */
const NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.-]*$/u;

export default function Secrets() {
  const t = useWords();
  const w = useAccountWords().secrets;
  const deletion = useDeletion();
  return (
    <>
      <Intro text={w.intro}>
        <DialogButton variant="primary" icon={Plus} opens={(close) => <Save onClose={close} />}>
          {w.new}
        </DialogButton>
      </Intro>
      <Rows query={useSecrets()} icon={LockKeyhole} none={[w.none, w.noneHint]}>
        {(secret) => (
          <li key={secret.name} data-testid="secret">
            <div>
              <bdi className="row-title">{secret.name}</bdi>
              <p className="meta">
                <Tags items={[...secret.sites, ...secret.programs]} />
                <Time at={secret.changed_at} say={w.changed} />
              </p>
            </div>
            <RowMenu
              name={secret.name}
              items={[
                { label: t.common.edit, icon: Pencil, opens: (close) => <Save secret={secret} onClose={close} /> },
                deletion({
                  title: t.common.deleteTitle(secret.name),
                  hint: w.deleteHint,
                  change: () => answer(api.DELETE(ROUTE, withPath({ secret_name: secret.name }))),
                  refreshes: ["secrets"],
                }),
              ]}
            />
          </li>
        )}
      </Rows>
    </>
  );
}

function Save({ secret, onClose }: { secret?: Secret; onClose: () => void }) {
  const t = useWords();
  const w = useAccountWords().secrets;
  const existing = useSecrets().data;
  const [typedName, setName] = useState(secret?.name ?? "");
  const [value, setValue] = useState("");
  const [sites, setSites] = useState(secret?.sites ?? []);
  const [programs, setPrograms] = useState(secret?.programs ?? []);
  const name = typedName.trim();
  // Saving under a name that exists would replace a value that nobody can read back.
  const isTaken = existing?.some((each) => each.name.toLowerCase() === name.toLowerCase());
  const fault = isTaken ? w.taken : NAME.test(name) ? null : w.badName;
  const save = () => answer(api.PUT(ROUTE, { ...withPath({ secret_name: name }), body: { value, sites, programs } }));
  return (
    <ChangeDialog
      title={secret?.name ?? w.new}
      action={t.common.save}
      isIncomplete={!existing || sites.length + programs.length === 0}
      change={save}
      refreshes={["secrets"]}
      onClose={onClose}
    >
      {!secret && (
        <Field
          label={t.common.name}
          value={typedName}
          onChange={setName}
          maxLength={64}
          validate={() => fault}
          isRequired
          autoFocus
        />
      )}
      <Field
        label={w.value}
        hint={secret && w.valueHint}
        type="password"
        autoComplete="new-password"
        value={value}
        onChange={setValue}
        minLength={4}
        isRequired
        autoFocus={secret !== undefined}
      />
      <ListField label={w.sites} example="example.com" value={sites} onChange={setSites} />
      <ListField label={w.programs} hint={w.whereHint} example="excel.exe" value={programs} onChange={setPrograms} />
    </ChangeDialog>
  );
}
