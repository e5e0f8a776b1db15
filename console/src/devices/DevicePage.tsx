import { useQuery } from "@tanstack/react-query";
import { ArrowRightLeft, Boxes, MonitorOff, Pencil } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";
import { answer, api, withPath } from "../api/client";
import { useMay, useSession, useVisibleDevices } from "../api/queries";
import type { Device } from "../api/types";
import { useLanguage, useWords } from "../i18n";
import { useDeviceWords } from "../i18n/devices";
import { LOOKS } from "../plans/looks";
import { Badge } from "../ui/Badge";
import { ChangeDialog } from "../ui/Dialog";
import { Facts } from "../ui/Facts";
import { Field, ListField } from "../ui/fields";
import { Fold } from "../ui/Fold";
import { Empty, Prose, Unloaded } from "../ui/Notice";
import { Page } from "../ui/Page";
import { PersonPick } from "../ui/PersonPick";
import { Presence } from "../ui/Presence";
import { RowMenu, useDeletion } from "../ui/RowMenu";
import { Tags } from "../ui/Tags";
import { Deadline } from "../ui/Time";
import { ExplainButton } from "./Explain";
import { DeviceGrants } from "./Grants";
import { offersOf, platformName } from "./known";
import { LastSeen, Readiness } from "./Readiness";

const ROUTE = "/api/v1/devices/{device_id}";

export default function DevicePage({ id }: { id: string }) {
  const w = useDeviceWords();
  const { data: devices, error, refetch } = useVisibleDevices();
  const device = devices?.find((each) => each.id === id);
  const actions = device && (
    <div className="actions">
      <ExplainButton deviceId={device.id} />
      <Actions device={device} />
    </div>
  );
  return (
    <Page title={device?.name ?? w.one} windowTitle={w.one} action={actions} back={{ to: "/devices", name: w.all }}>
      {!devices && <Unloaded error={error} retry={refetch} />}
      {devices && !device && <Empty icon={MonitorOff} title={w.missing} hint={w.missingHint} />}
      {device && (
        <>
          <About device={device} />
          <DeviceGrants device={device} />
          <Offers device={device} />
        </>
      )}
    </Page>
  );
}

function Offers({ device }: { device: Device }) {
  const w = useDeviceWords();
  const offers = useQuery(offersOf(device, useMay()("oversee"))).data;
  if (!offers) return null;
  return (
    <Fold title={w.offers(offers.length)}>
      <Tags items={offers} />
    </Fold>
  );
}

function About({ device }: { device: Device }) {
  const w = useDeviceWords();
  const language = useLanguage();
  const { desk } = device;
  const readiness = !device.has_display ? w.noDisplayHint : (desk?.not_ready?.message[language] ?? w.readyHint);
  const facts: [string, ReactNode][] = [
    [
      w.facts.connection,
      <p className="meta">
        <Presence online={device.online} />
        <LastSeen device={device} />
      </p>,
    ],
    [
      w.facts.desktop,
      <>
        <Readiness device={device} />
        <p>
          <Prose>{desk ? readiness : w.notKnown}</Prose>
        </p>
      </>,
    ],
    [w.facts.desk, <Desk device={device} />],
    [w.facts.system, platformName(device.platform) || w.notKnown],
    [w.facts.owner, device.owner_name],
    [w.facts.groups, device.groups.length > 0 ? <Tags items={device.groups} /> : w.noGroups],
  ];
  return <Facts of={facts} className="panel sheet" data-testid="device-facts" />;
}

function Desk({ device: { desk, unattended } }: { device: Device }) {
  const w = useDeviceWords();
  if (!desk) return unattended ? w.desk.standing : w.notKnown;
  return (
    <>
      {desk.paused && (
        <Badge bare look={LOOKS.cancel_requested}>
          {w.paused}
        </Badge>
      )}
      <p>
        <Prose>{desk.grant === "standing" && !unattended ? w.ownerOnly : w.desk[desk.grant]}</Prose>{" "}
        {desk.holder && w.holder(desk.holder)} {desk.until && <Deadline at={desk.until} say={w.ends} />}{" "}
        {desk.may_shut_down && w.mayShutDown} {desk.ended_by === "stopped" && w.stoppedLast}
      </p>
    </>
  );
}

function Actions({ device }: { device: Device }) {
  const w = useDeviceWords();
  const manages = useMay()("manage_devices");
  const mayChange = useSession().user.id === device.owner_id || manages;
  const deletion = useDeletion();
  const [, navigate] = useLocation();
  async function remove() {
    await answer(api.DELETE(ROUTE, withPath({ device_id: device.id })));
    navigate("/devices", { replace: true });
  }
  return (
    <RowMenu
      name={device.name}
      label={useWords().common.edit}
      items={[
        mayChange && { label: w.rename, icon: Pencil, opens: (close) => <Rename device={device} onClose={close} /> },
        manages && { label: w.regroup, icon: Boxes, opens: (close) => <Regroup device={device} onClose={close} /> },
        manages && {
          label: w.handOver,
          icon: ArrowRightLeft,
          opens: (close) => <HandOver device={device} onClose={close} />,
        },
        mayChange &&
          deletion({
            label: w.remove,
            title: w.removeTitle(device.name),
            hint: w.removeHint,
            change: remove,
            refreshes: ["devices", "runs", "approvals"],
          }),
      ]}
    />
  );
}

interface DialogProps {
  device: Device;
  onClose: () => void;
}

const change = ({ id }: Device, body: Partial<Pick<Device, "name" | "groups" | "owner_id">>) =>
  answer(api.PATCH(ROUTE, { ...withPath({ device_id: id }), body }));

function Rename({ device, onClose }: DialogProps) {
  const t = useWords();
  const w = useDeviceWords();
  const [name, setName] = useState(device.name);
  return (
    <ChangeDialog
      title={w.rename}
      action={t.common.save}
      change={() => change(device, { name: name.trim() })}
      refreshes={["devices", "grants"]}
      onClose={onClose}
    >
      <Field
        label={t.common.name}
        hint={w.add.nameHint}
        value={name}
        onChange={setName}
        maxLength={64}
        isRequired
        autoFocus
      />
    </ChangeDialog>
  );
}

function Regroup({ device, onClose }: DialogProps) {
  const t = useWords();
  const w = useDeviceWords();
  const [groups, setGroups] = useState(device.groups);
  return (
    <ChangeDialog
      title={w.regroup}
      action={t.common.save}
      change={() => change(device, { groups })}
      refreshes={["devices", "grants"]}
      onClose={onClose}
    >
      <ListField label={w.facts.groups} hint={w.groupsHint} value={groups} onChange={setGroups} autoFocus />
    </ChangeDialog>
  );
}

function HandOver({ device, onClose }: DialogProps) {
  const w = useDeviceWords();
  const [owner, setOwner] = useState("");
  return (
    <ChangeDialog
      title={w.handOverTitle(device.name)}
      action={w.handOver}
      dangerous
      isIncomplete={!owner}
      change={() => change(device, { owner_id: owner })}
      refreshes={["devices", "grants"]}
      onClose={onClose}
    >
      <PersonPick label={w.newOwner} except={device.owner_id} whoRuns value={owner} onChange={setOwner} />
      <p>{w.handOverHint(device.owner_name)}</p>
    </ChangeDialog>
  );
}
