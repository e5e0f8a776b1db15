import { Bot, Pencil, Plus, RotateCcw } from "lucide-react";
import { useState } from "react";
import { answer, api, withPath } from "../api/client";
import { useExecutionCaps, useMay, useProfiles } from "../api/queries";
import { EXECUTION_MODES, type Role, ROLES_THAT_RUN, type Schemas } from "../api/types";
import { CapabilityChecks, CapabilityTags } from "../devices/CapabilityChecks";
import { useWords } from "../i18n";
import { useChatWords } from "../i18n/chat";
import { useToolRuleWords } from "../i18n/toolRules";
import { ChangeDialog, DialogButton } from "../ui/Dialog";
import { Facts } from "../ui/Facts";
import { Field, LongField, Pick } from "../ui/fields";
import { Part, Rows } from "../ui/lists";
import { Loaded, Notice } from "../ui/Notice";
import { Intro } from "../ui/Page";
import { RowMenu, useDeletion } from "../ui/RowMenu";

type Profile = Schemas["ProfileView"];
type Mode = Schemas["ExecutionMode"];

const ROUTE = "/api/v1/profiles/{profile_id}";
const SCENES: Schemas["Scene"][] = ["chat", "background", "schedule", "mcp"];

export default function Profiles() {
  const w = useToolRuleWords().profiles;
  const isAdmin = useMay()("administer");
  const profiles = useProfiles();
  return (
    <>
      <Intro text={w.intro}>
        {isAdmin && (
          <DialogButton variant="primary" icon={Plus} opens={(close) => <Save onClose={close} />}>
            {w.add}
          </DialogButton>
        )}
      </Intro>
      <Rows query={profiles} icon={Bot} none={w.none}>
        {(profile) => <Row key={profile.id} profile={profile} />}
      </Rows>
      <Caps />
    </>
  );
}

function Row({ profile }: { profile: Profile }) {
  const t = useWords();
  const w = useToolRuleWords().profiles;

  const isAdmin = useMay()("administer");
  const deletion = useDeletion();
  const listed = (tools?: string[]) => (tools?.length ? <CapabilityTags patterns={tools} /> : w.noTools);
  const change = () => answer(api.DELETE(ROUTE, withPath({ profile_id: profile.id })));
  const removal = profile.is_default
    ? {
        ...deletion({ label: w.reset, title: w.resetTitle, hint: w.resetHint, change, refreshes: ["profiles"] }),
        icon: RotateCcw,
      }
    : deletion({ title: t.common.deleteTitle(profile.name), hint: w.deleteHint, change, refreshes: ["profiles"] });
  return (
    <li data-testid="profile" className="tall">
      <div className="rule">
        <p className="row-title">
          <bdi>{profile.name}</bdi>
          {profile.is_default && <span className="aside">{w.isDefault}</span>}
        </p>
        {profile.instructions && <p className="aside one-line">{profile.instructions}</p>}
        <Facts of={SCENES.map((scene) => [w.scenes[scene], listed(profile.tools[scene])])} />
      </div>
      {isAdmin && (
        <RowMenu
          name={profile.name}
          items={[
            { label: t.common.edit, icon: Pencil, opens: (close) => <Save profile={profile} onClose={close} /> },
            removal,
          ]}
        />
      )}
    </li>
  );
}

function Save({ profile, onClose }: { profile?: Profile; onClose: () => void }) {
  const t = useWords();
  const w = useToolRuleWords().profiles;
  const [name, setName] = useState(profile?.name ?? "");
  const [instructions, setInstructions] = useState(profile?.instructions ?? "");
  const [tools, setTools] = useState(profile?.tools ?? {});
  const [scene, setScene] = useState<Schemas["Scene"]>("chat");
  const body = { name, instructions, tools };
  const save = () =>
    answer(
      profile
        ? api.PUT(ROUTE, { ...withPath({ profile_id: profile.id }), body })
        : api.POST("/api/v1/profiles", { body }),
    );
  return (
    <ChangeDialog
      title={profile?.name ?? w.add}
      shape="roomy"
      holdsOn
      action={t.common.save}
      change={save}
      refreshes={["profiles"]}
      onClose={onClose}
    >
      <Field label={t.common.name} value={name} onChange={setName} isRequired autoFocus />
      <LongField
        label={w.instructions}
        hint={w.instructionsHint}
        rows={3}
        maxLength={4000}
        value={instructions}
        onChange={setInstructions}
      />
      <div className="inset stack">
        <Pick
          label={w.toolsIn}
          options={SCENES.map((each) => [each, `${w.scenes[each]} · ${w.chosen(tools[each]?.length ?? 0)}`] as const)}
          value={scene}
          onChange={setScene}
        />
        <CapabilityChecks
          key={scene}
          withEverything
          withServer
          value={tools[scene] ?? []}
          onChange={(chosen) => setTools({ ...tools, [scene]: chosen })}
        />
      </div>
      {profile && <p className="aside">{w.stopsRuns}</p>}
    </ChangeDialog>
  );
}

function Caps() {
  const t = useWords();
  const w = useToolRuleWords().caps;
  const { executions } = useChatWords().settings;
  const isAdmin = useMay()("administer");
  const stored = useExecutionCaps();
  return (
    <Part title={w.title}>
      <p className="aside">{w.intro}</p>
      <Loaded query={stored}>
        {({ caps }) => (
          <ul className="rows">
            {ROLES_THAT_RUN.map((role) => {
              const cap = caps[role] ?? "manual";
              return (
                <li key={role} data-testid={`cap-${role}`}>
                  <div className="row-title">{t.frame.roles[role]}</div>
                  <span className="muted">{executions[cap]}</span>
                  {isAdmin && (
                    <DialogButton
                      small
                      aria-label={w.capOf(t.frame.roles[role])}
                      opens={(close) => <SetCap role={role} cap={cap} onClose={close} />}
                    >
                      {w.change}
                    </DialogButton>
                  )}
                </li>
              );
            })}
          </ul>
        )}
      </Loaded>
    </Part>
  );
}

function SetCap({ role, cap, onClose }: { role: Role; cap: Mode; onClose: () => void }) {
  const t = useWords();
  const w = useToolRuleWords().caps;
  const { executions } = useChatWords().settings;
  const [mode, setMode] = useState(cap);
  return (
    <ChangeDialog
      title={w.capOf(t.frame.roles[role])}
      action={t.common.save}
      dangerous={mode === "full"}
      change={() => answer(api.PUT("/api/v1/execution-caps", { body: { caps: { [role]: mode } } }))}
      refreshes={["caps"]}
      onClose={onClose}
    >
      <Pick
        label={w.highest}
        options={EXECUTION_MODES.map((each) => [each, executions[each]] as const)}
        value={mode}
        onChange={setMode}
      />
      <Notice tone={mode === "full" ? "warn" : "neutral"}>{w.means[mode]}</Notice>
      {EXECUTION_MODES.indexOf(mode) < EXECUTION_MODES.indexOf(cap) && <p className="aside">{w.stopsRuns}</p>}
    </ChangeDialog>
  );
}
