import { useQuery } from "@tanstack/react-query";
import { Ban, Pencil, TriangleAlert, UserCheck, UserPlus } from "lucide-react";
import { useState } from "react";
import { answer, api, withPath } from "../api/client";
import { useChange, useMay, usePeople, useReach, useSession } from "../api/queries";
import type { Person, Role } from "../api/types";
import { Avatar } from "../frame/Account";
import { useWords } from "../i18n";
import { useTeamWords } from "../i18n/team";
import { Badge } from "../ui/Badge";
import { Copyable } from "../ui/Copy";
import { ChangeDialog, Confirm, ConfirmButton, DialogButton, FormDialog, ShownOnce } from "../ui/Dialog";
import { Field, Pick } from "../ui/fields";
import { Loaded, Notice, RequestError } from "../ui/Notice";
import { Intro } from "../ui/Page";
import { RowMenu } from "../ui/RowMenu";
import { Deadline, Time } from "../ui/Time";

const ROLES: Role[] = ["member", "approver", "operator", "auditor", "admin"];

export default function People() {
  const w = useTeamWords().people;
  return (
    <>
      <Intro text={w.intro}>
        {useMay()("administer") && (
          <DialogButton variant="primary" icon={UserPlus} opens={(close) => <Invite onClose={close} />}>
            {w.invite}
          </DialogButton>
        )}
      </Intro>
      <Loaded query={usePeople()}>
        {(people) => (
          <ul className="rows">
            {people.map((person) => (
              <Row key={person.id} person={person} />
            ))}
          </ul>
        )}
      </Loaded>
      <Invitations />
    </>
  );
}

function Row({ person }: { person: Person }) {
  const t = useWords();
  const w = useTeamWords().people;
  const isAdmin = useMay()("administer");
  const isSelf = useSession().user.id === person.id;
  const isDisabled = person.disabled_at !== null;
  const toggle = isDisabled
    ? { label: w.enable, icon: UserCheck, title: w.enableTitle, hint: w.enableHint }
    : { label: w.disable, icon: Ban, title: w.disableTitle, hint: w.disableHint, dangerous: true };
  const askToToggle = (close: () => void) => (
    <Confirm
      title={toggle.title(person.name)}
      hint={toggle.hint}
      action={toggle.label}
      dangerous={!isDisabled}
      change={() => change(person, { disabled: !isDisabled })}
      refreshes={["people", "invitations"]}
      onClose={close}
    />
  );
  return (
    <li data-testid="person" data-state={isDisabled ? "disabled" : "active"}>
      <Avatar name={person.name} />
      <div>
        <p className="row-title">
          <bdi>{person.name}</bdi>
          <span className="aside">
            {t.frame.roles[person.role]}
            {isSelf && ` · ${w.you}`}
          </span>
          {isDisabled && (
            <Badge bare look={{ tone: "bad", icon: Ban }}>
              {w.disabled}
            </Badge>
          )}
        </p>
        <p className="meta">
          {person.email && <bdi>{person.email}</bdi>}
          {person.has_sso && <span>{w.sso}</span>}
          {person.signed_in_at ? <Time at={person.signed_in_at} say={w.signedIn} /> : <span>{w.neverSignedIn}</span>}
        </p>
      </div>
      <RowMenu
        name={person.name}
        items={[
          isAdmin && { label: w.change, icon: Pencil, opens: (close) => <Change person={person} onClose={close} /> },
          isAdmin && !isSelf && { ...toggle, opens: askToToggle },
        ]}
      />
    </li>
  );
}

const change = ({ id }: Person, body: { name?: string; role?: Role; disabled?: boolean }) =>
  answer(api.PATCH("/api/v1/people/{user_id}", { ...withPath({ user_id: id }), body }));

function RolePick({ value, onChange }: { value: Role; onChange: (role: Role) => void }) {
  const t = useWords();
  const w = useTeamWords().people;
  const options = ROLES.map((role) => [role, t.frame.roles[role]] as const);
  return <Pick label={w.role} hint={w.roles[value]} options={options} value={value} onChange={onChange} />;
}

function Change({ person, onClose }: { person: Person; onClose: () => void }) {
  const t = useWords();
  const w = useTeamWords().people;
  const [name, setName] = useState(person.name);
  const [role, setRole] = useState(person.role);
  // An unchanged role is not sent, so that a rename cannot undo what another admin just did.
  const save = () => change(person, role === person.role ? { name } : { name, role });
  return (
    <ChangeDialog
      title={w.change}
      action={t.common.save}
      change={save}
      refreshes={["people", "session"]}
      onClose={onClose}
    >
      <Field label={t.common.name} value={name} onChange={setName} maxLength={100} isRequired autoFocus />
      <RolePick value={role} onChange={setRole} />
      {role !== person.role && <Notice>{w.changeHint}</Notice>}
    </ChangeDialog>
  );
}

function Invite({ onClose }: { onClose: () => void }) {
  const t = useWords();
  const w = useTeamWords().people;
  const isLoopback = useReach().data?.url === null;
  const [name, setName] = useState("");
  const [email, setEmail] = useState("");
  const [role, setRole] = useState<Role>("member");
  const invite = useChange(
    () => answer(api.POST("/api/v1/invitations", { body: { name, email: email.trim(), role } })),
    ["invitations"],
  );
  if (invite.data) {
    return (
      <ShownOnce title={w.invite} onClose={onClose}>
        <p>{w.giveLink(invite.data.name)}</p>
        <Copyable text={invite.data.url} />
        <p className="aside">
          <Deadline at={invite.data.expires_at} say={w.linkOnce} />
        </p>
        {isLoopback && (
          <Notice tone="warn" icon={TriangleAlert}>
            {w.loopback}
          </Notice>
        )}
      </ShownOnce>
    );
  }
  return (
    <FormDialog title={w.invite} action={w.getLink} request={invite} onSubmit={invite.mutate} onClose={onClose}>
      <Field label={t.common.name} value={name} onChange={setName} maxLength={100} isRequired autoFocus />
      <Field label={t.signedOut.email} inputMode="email" value={email} onChange={setEmail} isRequired />
      <RolePick value={role} onChange={setRole} />
    </FormDialog>
  );
}

function Invitations() {
  const t = useWords();
  const w = useTeamWords().people;
  const isAdmin = useMay()("administer");
  const { data, error } = useQuery({
    queryKey: ["invitations"],
    queryFn: () => answer(api.GET("/api/v1/invitations")),
  });
  if (!data?.length) return <RequestError error={error} />;
  return (
    <section>
      <h2>{w.invited}</h2>
      <ul className="rows">
        {data.map(({ id, name, email, role, expires_at: expiry }) => (
          <li key={id} data-testid="invitation">
            <div>
              <p className="row-title">
                <bdi>{name}</bdi>
                <span className="aside">{t.frame.roles[role]}</span>
              </p>
              <p className="meta">
                <bdi>{email}</bdi>
                <Deadline at={expiry} say={t.plan.expires} />
              </p>
            </div>
            {isAdmin && (
              <ConfirmButton
                action={w.withdraw}
                title={w.withdrawTitle(name)}
                hint={w.withdrawHint}
                change={() =>
                  answer(api.DELETE("/api/v1/invitations/{invitation_id}", withPath({ invitation_id: id })))
                }
                refreshes={["invitations"]}
              />
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
