import {
  Hand,
  Layers,
  Settings2,
  ShieldCheck,
  ShieldOff,
  Sparkles,
  SquareTerminal,
  UserRoundCog,
  Wrench,
  Zap,
} from "lucide-react";
import { useState } from "react";
import { Button as AriaButton, MenuItem } from "react-aria-components";
import { useLocation } from "wouter";
import { useProfiles } from "../api/queries";
import { type Device, EXECUTION_MODES } from "../api/types";
import { later } from "../frame/later";
import { useWords } from "../i18n";
import { useChatWords } from "../i18n/chat";
import { SERVER_DEVICE } from "../plans/device";
import { FormDialog } from "../ui/Dialog";
import { Notice, RequestError } from "../ui/Notice";
import { ConsentDialog } from "./Consent";
import { DevicePicker } from "./DevicePicker";
import { Picker } from "./Picker";
import {
  type Change,
  DEFAULT_PROFILE,
  MODELS_PAGE,
  type Settings,
  useChangeSettings,
  useModelChoice,
  useModelInUse,
  useSettings,
} from "./settings";

const Tools = later(() => import("./Tools"));

const MODES = ["minimal", "chat", "work"] as const;

const EXECUTION_ICONS = { manual: Hand, auto: Zap, auto_review: ShieldCheck, full: ShieldOff };
const ASSIGNED = "assigned";

interface Props {
  draftKey: string;
  devices: Device[] | undefined;
  device: Device | undefined;
}

interface Setting {
  settings: Settings;
  onChange: (change: Change) => void;
}

export function SettingsBar({ draftKey, devices, device }: Props) {
  const w = useChatWords();
  const settings = useSettings(draftKey);
  const change = useChangeSettings(draftKey);
  const [listsTools, setListsTools] = useState(false);
  const off = settings?.switched_off.length;
  return (
    <>
      <div className="chips" role="group" aria-label={w.settings.group}>
        {devices && <DevicePicker devices={devices} device={device} />}
        {settings && (
          <>
            <ModelPicker settings={settings} onChange={change.mutate} />
            <ExecutionPicker draftKey={draftKey} settings={settings} onChange={change.mutate} />
            <ProfilePicker settings={settings} onChange={change.mutate} />
            <Picker
              label={w.settings.mode}
              icon={Layers}
              shown={w.settings.modes[settings.mode]}
              testId="mode"
              options={MODES.map((id) => ({ id, name: w.settings.modes[id], hint: w.settings.modeHints[id] }))}
              value={settings.mode}
              onChange={(mode) => change.mutate({ mode })}
            />
            <AriaButton className="chip" data-testid="tools" onPress={() => setListsTools(true)}>
              <Wrench />
              <span className="one-line">{off ? w.tools.off(off) : w.tools.title}</span>
            </AriaButton>
          </>
        )}
      </div>
      <RequestError error={change.error} lead={w.settings.notChanged} />
      {listsTools && (
        <Tools draftKey={draftKey} deviceId={device?.id ?? SERVER_DEVICE} onClose={() => setListsTools(false)} />
      )}
    </>
  );
}

function ModelPicker({ settings, onChange }: Setting) {
  const t = useWords();
  const w = useChatWords();
  const [, navigate] = useLocation();
  const [showsConsent, setShowsConsent] = useState(false);
  const { models = [], providers = [] } = useModelChoice().data ?? {};
  const { name, isDeleted } = useModelInUse(settings);
  const usual = useModelInUse(undefined).name;
  return (
    <>
      <Picker
        label={t.chat.model}
        icon={name || isDeleted ? Sparkles : SquareTerminal}
        shown={isDeleted ? w.settings.deletedModel : (name ?? t.chat.noModel)}
        tone={isDeleted ? "warn" : undefined}
        testId="model"
        state={name ? "model" : "none"}
        options={[
          { id: ASSIGNED, name: w.settings.assigned, hint: usual ?? t.chat.noModel },
          ...models.map((model) => ({
            id: model.id,
            name: model.name,
            hint: providers.find(({ id }) => id === model.provider_id)?.name,
          })),
        ]}
        value={settings.model_id ?? ASSIGNED}
        onChange={(id) => onChange({ model_id: id === ASSIGNED ? null : id })}
      >
        {models.length > 0 && (
          <MenuItem className="menu-item" textValue={w.consent.menu} onAction={() => setShowsConsent(true)}>
            <ShieldCheck />
            {w.consent.menu}
          </MenuItem>
        )}
        <MenuItem className="menu-item" textValue={w.settings.manageModels} onAction={() => navigate(MODELS_PAGE)}>
          <Settings2 />
          {w.settings.manageModels}
        </MenuItem>
      </Picker>
      {showsConsent && <ConsentDialog onClose={() => setShowsConsent(false)} />}
    </>
  );
}

function ExecutionPicker({ draftKey, settings, onChange }: Setting & Pick<Props, "draftKey">) {
  const w = useChatWords().settings;
  const [warns, setWarns] = useState(false);
  const toFull = useChangeSettings(draftKey);
  const { execution_mode: chosen, execution_cap: cap } = settings;
  return (
    <>
      <Picker
        label={w.execution}
        icon={EXECUTION_ICONS[chosen]}
        shown={w.executions[chosen]}
        tone={({ manual: undefined, auto: "busy", auto_review: "busy", full: "bad" } as const)[chosen]}
        testId="execution"
        options={EXECUTION_MODES.map((id, rank) => {
          const isDisabled = rank > EXECUTION_MODES.indexOf(cap);
          return { id, name: w.executions[id], hint: isDisabled ? w.aboveCap : w.executionHints[id], isDisabled };
        })}
        value={chosen}
        onChange={(mode) => (mode === "full" ? setWarns(true) : onChange({ execution_mode: mode }))}
      />
      {warns && (
        <FormDialog
          title={w.fullTitle}
          action={w.fullAction}
          dangerous
          request={toFull}
          onSubmit={() => toFull.mutate({ execution_mode: "full" }, { onSuccess: () => setWarns(false) })}
          onClose={() => setWarns(false)}
        >
          <Notice tone="bad" icon={ShieldOff}>
            {w.fullWarning}
          </Notice>
          <p>{w.fullLimits}</p>
        </FormDialog>
      )}
    </>
  );
}

function ProfilePicker({ settings, onChange }: Setting) {
  const w = useChatWords().settings;
  const { data: profiles } = useProfiles();
  const options = profiles?.map(({ id, name }) => ({ id, name: id === DEFAULT_PROFILE ? w.defaultProfile : name }));
  const chosen = options?.find(({ id }) => id === settings.profile_id);
  return (
    <Picker
      label={w.profile}
      icon={UserRoundCog}
      shown={chosen?.name ?? (options ? w.deletedProfile : w.profile)}
      tone={options && !chosen ? "warn" : undefined}
      testId="profile"
      options={options ?? []}
      value={settings.profile_id}
      onChange={(id) => onChange({ profile_id: id })}
    />
  );
}
