/** A new chat. The first one also says what is set up, and what could be. */

import {
  AppWindow,
  Camera,
  Download,
  FilePen,
  Folder,
  Globe,
  type LucideIcon,
  Monitor,
  MonitorOff,
  Sparkles,
} from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button as AriaButton } from "react-aria-components";
import { Link } from "wouter";
import { useCapabilities, useConversations, useMay } from "../api/queries";
import type { Device } from "../api/types";
import { useLanguage, useWords } from "../i18n";
import { useChatWords } from "../i18n/chat";
import { SERVER_DEVICE } from "../plans/device";
import { Presence } from "../ui/Presence";
import { type Suggested, suggestions } from "./commands";
import { NEW_CHAT } from "./drafts";
import { MODELS_PAGE, useModelChoice, useModelInUse, useSettings } from "./settings";

const ICONS: Record<Suggested, LucideIcon> = {
  screenshot: Camera,
  windows: AppWindow,
  note: FilePen,
  files: Folder,
  download: Download,
  workspace: Folder,
  page: Globe,
};

interface Props {
  device: Device | undefined;
  onPick: (command: string) => void;
}

export function Welcome({ device, hasDevices, onPick }: Props & { hasDevices: boolean }) {
  const t = useWords();
  const w = useChatWords();
  const settings = useSettings(NEW_CHAT);
  const { name: model, isDeleted } = useModelInUse(settings);
  const mode = settings?.execution_mode ?? "manual";
  const isFirst = useConversations().data?.length === 0;
  return (
    <div className="page welcome" data-testid="welcome">
      <div className="column">
        <div>
          <h2>{isFirst ? w.first.title : t.chat.welcome}</h2>
          <p className="lede">{model || mode !== "manual" ? w.promises[mode] : t.chat.promise}</p>
        </div>
        <ul className="setup">
          {!hasDevices && <NoDevice />}
          {isFirst && device && <ThisDevice device={device} />}
          {!model && !isDeleted && <NoModel />}
          {isFirst && model && <Part icon={Sparkles} title={<bdi>{model}</bdi>} hint={w.first.hasModel} />}
        </ul>
        <Suggestions device={device} onPick={onPick} />
      </div>
    </div>
  );
}

interface PartProps {
  icon: LucideIcon;
  title: ReactNode;
  hint: string;
  testId?: string;
  children?: ReactNode;
}

function Part({ icon: Icon, title, hint, testId, children }: PartProps) {
  return (
    <li data-testid={testId}>
      <Icon />
      <div>
        <strong>{title}</strong>
        <p className="aside">{hint}</p>
      </div>
      {children}
    </li>
  );
}

function NoDevice() {
  const t = useWords();
  return (
    <Part icon={MonitorOff} title={t.chat.noDevice} hint={t.chat.noDeviceHint} testId="no-device">
      <Link href="/devices" className="button primary small">
        {t.devices.add}
      </Link>
    </Part>
  );
}

function ThisDevice({ device: { name, online, has_display: hasDisplay } }: { device: Device }) {
  const w = useChatWords().first;
  return (
    <Part icon={Monitor} title={w.device(name)} hint={hasDisplay ? w.hasScreen : w.noScreen} testId="this-device">
      <Presence online={online} />
    </Part>
  );
}

function NoModel() {
  const w = useChatWords().first;
  const isAdmin = useMay()("administer");
  const { models = [], providers = [] } = useModelChoice().data ?? {};
  const mayChoose = isAdmin || models.length > 0 || providers.some(({ personal }) => personal);
  return (
    <Part icon={Sparkles} title={w.noModel} hint={mayChoose ? w.noModelHint : w.askForModel} testId="no-model">
      {mayChoose && (
        <Link href={MODELS_PAGE} className="button plain small">
          {models.length > 0 ? w.chooseModel : w.addModel}
        </Link>
      )}
    </Part>
  );
}

function Suggestions({ device, onPick }: Props) {
  const w = useChatWords().first;
  const language = useLanguage();
  const { data: capabilities = [] } = useCapabilities(device?.id ?? SERVER_DEVICE);
  // Writing over a file is refused, so each new chat has a name of its own.
  const [path] = useState(() => `hello-${Date.now().toString(36).slice(-5)}.txt`);
  const offered = suggestions(capabilities, device, language, { path, text: w.greeting });
  return (
    offered.length > 0 && (
      <div className="suggestions" role="group" aria-label={w.tryOne}>
        <p className="aside" aria-hidden>
          {w.tryOne}
        </p>
        {offered.map(({ name, text }) => {
          const Icon = ICONS[name];
          return (
            <AriaButton key={name} data-testid="suggestion" data-name={name} onPress={() => onPick(text)}>
              <Icon />
              <strong>{w.suggested[name]}</strong>
              <span>{text.split("\n")[0]?.replace("{url}", "…")}</span>
            </AriaButton>
          );
        })}
      </div>
    )
  );
}
