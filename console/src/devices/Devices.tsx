import { ChevronRight, Monitor, MonitorOff, OctagonX, SearchX } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { answer, api } from "../api/client";
import { useMay, useSession, useStopSwitch, useVisibleDevices } from "../api/queries";
import type { Device } from "../api/types";
import { useLanguage, useWords } from "../i18n";
import { useDeviceWords } from "../i18n/devices";
import { ConfirmButton } from "../ui/Dialog";
import { Choice } from "../ui/fields";
import { SearchBox, useGradually } from "../ui/lists";
import { Empty, Prose, Unloaded } from "../ui/Notice";
import { Intro } from "../ui/Page";
import { Presence } from "../ui/Presence";
import { Tags } from "../ui/Tags";
import { AddDeviceButton } from "./AddDevice";
import { platformName } from "./known";
import { LastSeen, Readiness } from "./Readiness";

const SEARCH_FROM = 8;
const AT_ONCE = 50;
const FILTERS = {
  all: () => true,
  notReady: ({ online, has_display: hasDisplay, desk }: Device) => online && hasDisplay && Boolean(desk?.not_ready),
  offline: ({ online }: Device) => !online,
};

export default function Devices() {
  const t = useWords();
  const w = useDeviceWords();
  const may = useMay();
  const { data: devices, error, refetch } = useVisibleDevices();
  const isStopped = useStopSwitch().data?.stopped_at;
  const [search, setSearch] = useState("");
  const wanted = search.trim().toLowerCase();
  const [filter, setFilter] = useState<keyof typeof FILTERS>("all");
  const found = devices
    ?.filter(FILTERS[filter])
    .filter(({ name, owner_name: owner, groups }) =>
      [name, owner, ...groups].some((text) => text.toLowerCase().includes(wanted)),
    );
  const [shown, more] = useGradually(found ?? [], AT_ONCE);
  return (
    <>
      <Intro text={may("oversee") ? w.introForAll : w.intro}>
        {may("manage_devices") && !isStopped && (
          <ConfirmButton
            small={false}
            icon={OctagonX}
            action={w.stopAll}
            title={w.stopAllTitle}
            hint={w.stopAllHint}
            change={() => answer(api.PUT("/api/v1/installation/stop", { body: { stopped: true } }))}
            refreshes={["stop", "runs", "approvals"]}
          />
        )}
        {may("run") && <AddDeviceButton />}
      </Intro>
      {!devices && <Unloaded error={error} retry={refetch} />}
      {devices && (devices.length >= SEARCH_FROM || search || filter !== "all") && (
        <div className="finder">
          <SearchBox label={w.filter} asTyped onSearch={setSearch} />
          <Choice
            label={w.show}
            options={["all", "notReady", "offline"]}
            value={filter}
            name={(each) => `${w.filters[each]} · ${devices.filter(FILTERS[each]).length}`}
            onChange={setFilter}
          />
        </div>
      )}
      {found?.length === 0 &&
        (devices?.length ? (
          <Empty icon={SearchX} title={w.noMatch} hint={w.noMatchHint} />
        ) : (
          <Empty icon={MonitorOff} title={t.chat.noDevice} hint={t.chat.noDeviceHint} />
        ))}
      <ul className="rows">
        {shown.map((device) => (
          <Row key={device.id} device={device} />
        ))}
      </ul>
      {more}
    </>
  );
}

function Row({ device }: { device: Device }) {
  const w = useDeviceWords();
  const language = useLanguage();
  const { user } = useSession();
  const { desk } = device;
  return (
    <li data-testid="device-row" data-state={device.online ? "online" : "offline"}>
      <span className="tile">
        <Monitor />
      </span>
      <div>
        <p className="row-title">
          <Link href={`/devices/${device.id}`} className="row-link">
            <bdi>{device.name}</bdi>
          </Link>
          <Presence online={device.online} />
          <Readiness device={device} />
        </p>
        <p className="meta">
          {device.platform && <span>{platformName(device.platform)}</span>}
          <span>{device.owner_id === user.id ? w.yours : w.ownedBy(device.owner_name)}</span>
          {device.unattended && <span>{w.unattended}</span>}
          {(desk?.grant === "normal" || desk?.grant === "watchdog") && <span>{w.inUse}</span>}
          {desk?.paused && <span>{w.paused}</span>}
          <LastSeen device={device} />
          <Tags items={device.groups} />
        </p>
        {device.has_display && desk?.not_ready && (
          <p className="aside">
            <Prose>{desk.not_ready.message[language]}</Prose>
          </p>
        )}
      </div>
      <ChevronRight className="muted" />
    </li>
  );
}
