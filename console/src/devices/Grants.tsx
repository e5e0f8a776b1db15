import { useQuery } from "@tanstack/react-query";
import { Forward, KeyRound, Minimize2, Plus } from "lucide-react";
import { useState } from "react";
import { answer, api, withPath } from "../api/client";
import { POLL_MS } from "../api/polling";
import { useMay, useSession, useVisibleDevices } from "../api/queries";
import type { Device, Grant } from "../api/types";
import { useWords } from "../i18n";
import { useDeviceWords } from "../i18n/devices";
import { inHours, useNow } from "../lib/clock";
import { ChangeDialog, ConfirmButton, DialogButton } from "../ui/Dialog";
import { ChoiceField, Field, Flag, Pick } from "../ui/fields";
import { Part, Rows } from "../ui/lists";
import { Loaded } from "../ui/Notice";
import { Intro } from "../ui/Page";
import { PersonPick } from "../ui/PersonPick";
import { RowMenu } from "../ui/RowMenu";
import { Deadline } from "../ui/Time";
import { CapabilityChecks, CapabilityTags } from "./CapabilityChecks";
import { DevicePick } from "./DevicePick";
import { useKnownGroups } from "./known";

const HOURS = [1, 8, 24, 7 * 24, 30 * 24, 90 * 24, 365 * 24];

const useGrants = () =>
  useQuery({ queryKey: ["grants"], queryFn: () => answer(api.GET("/api/v1/grants")), refetchInterval: POLL_MS });

/** The devices that this person can give grants on. */
function useManaged(): Device[] {
  const may = useMay();
  const { user } = useSession();
  const devices = useVisibleDevices().data ?? [];
  return devices.filter((device) => may("manage_devices") || (may("run") && device.owner_id === user.id));
}

export default function Grants() {
  const w = useDeviceWords().grants;
  const mayGive = useManaged().length > 0;
  return (
    <>
      <Intro text={w.intro}>
        {mayGive && (
          <DialogButton variant="primary" icon={Plus} opens={(close) => <Give onClose={close} />}>
            {w.give}
          </DialogButton>
        )}
      </Intro>
      <Rows query={useGrants()} icon={KeyRound} none={[w.none, w.noneHint]}>
        {(grant) => <Row key={grant.id} grant={grant} />}
      </Rows>
    </>
  );
}

export function DeviceGrants({ device }: { device: Device }) {
  const w = useDeviceWords().grants;
  const mayGive = useManaged().some(({ id }) => id === device.id);
  const reaches = ({ device: on, group }: Grant) => (group ? device.groups.includes(group) : on?.id === device.id);
  const give = mayGive && (
    <DialogButton small icon={Plus} opens={(close) => <Give device={device} onClose={close} />}>
      {w.give}
    </DialogButton>
  );
  return (
    <Part title={w.title} action={give}>
      <Loaded query={useGrants()}>
        {(grants) => (
          <ul className="rows">
            {!grants.some(reaches) && <li className="muted">{w.onlyOwner}</li>}
            {grants.filter(reaches).map((grant) => (
              <Row key={grant.id} grant={grant} />
            ))}
          </ul>
        )}
      </Loaded>
    </Part>
  );
}

function Row({ grant }: { grant: Grant }) {
  const t = useWords();
  const w = useDeviceWords().grants;
  const manages = useMay()("manage_devices");
  const { user } = useSession();
  const grants = useGrants().data;
  const isOwn = user.id === grant.user.id;
  const isAtOrBelowOwn = (each?: Grant): boolean =>
    each !== undefined && (each.user.id === user.id || isAtOrBelowOwn(grants?.find(({ id }) => id === each.parent_id)));
  const mayRevoke = useManaged().some(({ id }) => id === grant.device?.id) || manages || isAtOrBelowOwn(grant);
  const where = grant.device?.name ?? w.inGroup(grant.group ?? "");
  return (
    <li data-testid="grant">
      <div>
        <p className="row-title">{w.whose(grant.user.name, where)}</p>
        <p className="meta">
          <CapabilityTags patterns={grant.capabilities} />
          <Deadline at={grant.expires_at} say={t.plan.expires} />
          <span>{(grant.parent_id ? w.passedOnBy : w.by)(grant.granted_by)}</span>
          {grant.delegable && <span>{w.delegable}</span>}
        </p>
      </div>
      {mayRevoke && (
        <ConfirmButton
          action={t.common.revoke}
          title={w.revokeTitle(grant.user.name, where)}
          hint={w.revokeHint}
          change={() => answer(api.DELETE("/api/v1/grants/{grant_id}", withPath({ grant_id: grant.id })))}
          refreshes={["grants", "devices"]}
        />
      )}
      <RowMenu
        name={w.whose(grant.user.name, where)}
        items={[
          isOwn &&
            grant.delegable && {
              label: w.passOn,
              icon: Forward,
              opens: (close) => <Derive grant={grant} how="passOn" onClose={close} />,
            },
          mayRevoke && {
            label: w.narrow,
            icon: Minimize2,
            opens: (close) => <Derive grant={grant} how="narrow" onClose={close} />,
          },
        ]}
      />
    </li>
  );
}

/** Passing a grant on and narrowing it both choose a part of it. */
function Derive({ grant, how, onClose }: { grant: Grant; how: "passOn" | "narrow"; onClose: () => void }) {
  const t = useWords();
  const w = useDeviceWords().grants;
  const hoursLeft = (Date.parse(grant.expires_at) - useNow(60_000)) / 3_600_000;
  const [person, setPerson] = useState("");
  const [capabilities, setCapabilities] = useState(grant.capabilities);
  const [hours, setHours] = useState(0);
  const [delegable, setDelegable] = useState(how === "narrow" && grant.delegable);
  function change() {
    const body = { capabilities, delegable, expires_at: hours ? inHours(hours) : grant.expires_at };
    if (how === "narrow")
      return answer(api.PATCH("/api/v1/grants/{grant_id}", { ...withPath({ grant_id: grant.id }), body }));
    const from = { parent_id: grant.id, device_id: grant.device?.id, group: grant.group };
    return answer(api.POST("/api/v1/grants", { body: { ...body, ...from, user_id: person } }));
  }
  return (
    <ChangeDialog
      title={w[how]}
      action={w[how]}
      isIncomplete={capabilities.length === 0 || (how === "passOn" && !person)}
      change={change}
      refreshes={["grants", "devices"]}
      onClose={onClose}
    >
      {how === "passOn" && <PersonPick except={grant.user.id} whoRuns value={person} onChange={setPerson} />}
      <CapabilityChecks within={grant.capabilities} value={capabilities} onChange={setCapabilities} />
      <Pick
        label={t.common.lifetime}
        options={[
          ...HOURS.filter((each) => each < hoursLeft).map((each) => [each, t.common.hours(each)] as const),
          [0, w.asLong],
        ]}
        value={hours}
        onChange={setHours}
      />
      {grant.delegable && <Flag label={w.delegable} value={delegable} onChange={setDelegable} />}
      <p className="aside">{w[`${how}Hint`]}</p>
    </ChangeDialog>
  );
}

function Give({ device, onClose }: { device?: Device; onClose: () => void }) {
  const t = useWords();
  const w = useDeviceWords().grants;
  const manages = useMay()("manage_devices");
  const devices = useManaged();
  const groups = useKnownGroups();
  const [person, setPerson] = useState("");
  const [target, setTarget] = useState<"device" | "group">("device");
  const [deviceId, setDeviceId] = useState(device?.id ?? "");
  const [group, setGroup] = useState("");
  const [capabilities, setCapabilities] = useState<string[]>([]);
  const [hours, setHours] = useState(30 * 24);
  const [delegable, setDelegable] = useState(false);
  function give() {
    const where = target === "device" ? { device_id: deviceId } : { group: group.trim() };
    const body = { ...where, user_id: person, capabilities, delegable, expires_at: inHours(hours) };
    return answer(api.POST("/api/v1/grants", { body }));
  }
  return (
    <ChangeDialog
      title={w.give}
      action={w.grant}
      isIncomplete={!person || capabilities.length === 0}
      change={give}
      refreshes={["grants", "devices"]}
      onClose={onClose}
    >
      <PersonPick except={device?.owner_id} whoRuns value={person} onChange={setPerson} />
      {!device && manages && (
        <ChoiceField
          label={w.on}
          options={["device", "group"]}
          value={target}
          name={(each) => w.targets[each]}
          onChange={setTarget}
        />
      )}
      {target === "group" ? (
        <Field label={w.group} suggestions={groups} value={group} onChange={setGroup} maxLength={64} isRequired />
      ) : (
        !device && <DevicePick devices={devices} value={deviceId} onChange={setDeviceId} />
      )}
      <CapabilityChecks withEverything value={capabilities} onChange={setCapabilities} />
      <Pick
        label={t.common.lifetime}
        options={HOURS.map((each) => [each, t.common.hours(each)] as const)}
        value={hours}
        onChange={setHours}
      />
      <Flag label={w.delegable} hint={w.delegableHint} value={delegable} onChange={setDelegable} />
    </ChangeDialog>
  );
}
