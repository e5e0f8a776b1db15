import { useState } from "react";
import { Link } from "wouter";
import { answer, api } from "../api/client";
import { useDevices } from "../api/queries";
import type { Device } from "../api/types";
import { deviceOptions } from "../devices/DevicePick";
import { useWords } from "../i18n";
import { useFleetWords } from "../i18n/fleets";
import { Field, Pick } from "../ui/fields";
import { Loaded, Notice } from "../ui/Notice";
import { givenFor, type Values } from "./inputs";
import { FormPart, InputsPart, ProposalForm, ProposalPage, WaitPick } from "./Proposal";
import type { Routine } from "./queries";

const FIRST_READY = "first";
const LIMITS = [
  { name: "wave_size", min: 1, max: 10_000 },
  { name: "concurrency", min: 1, max: 100 },
  { name: "max_failures", min: 0, max: 10_000 },
] as const;

export default function NewFleet() {
  const devices = useDevices();
  return (
    <ProposalPage of="fleets" title={useFleetWords().new}>
      {(routine) => <Loaded query={devices}>{(usable) => <Terms routine={routine} devices={usable} />}</Loaded>}
    </ProposalPage>
  );
}

function Terms({ routine, devices }: { routine: Routine; devices: Device[] }) {
  const t = useWords();
  const w = useFleetWords();
  const [group, setGroup] = useState("");
  const [canary, setCanary] = useState(FIRST_READY);
  const [values, setValues] = useState<Values>({});
  const [limits, setLimits] = useState({ wave_size: "10", concurrency: "5", max_failures: "0" });
  const [wait, setWait] = useState(900);
  const groups = [...new Set(devices.flatMap((device) => device.groups))].sort();
  const membersOf = (name: string) => devices.filter((device) => device.groups.includes(name));
  if (groups.length === 0) {
    return <Notice action={<Link href="/devices">{t.frame.devices}</Link>}>{w.noGroups}</Notice>;
  }
  function propose() {
    const body = {
      routine_id: routine.id,
      version: routine.version,
      inputs: givenFor(routine, values),
      group,
      canary_id: canary === FIRST_READY ? null : canary,
      wait_s: wait,
      ...Object.fromEntries(LIMITS.map(({ name }) => [name, Number(limits[name])])),
    };
    return answer(api.POST("/api/v1/fleets", { body }));
  }
  return (
    <ProposalForm of="fleets" propose={propose}>
      <InputsPart routine={routine} values={values} onChange={setValues} />
      <FormPart of="where">
        <div className="pairs">
          <Pick
            label={w.group}
            options={groups.map((name) => [name, w.groupOf(name, membersOf(name).length)] as const)}
            value={group}
            onChange={(name) => {
              setGroup(name);
              setCanary(FIRST_READY);
            }}
          />
          <Pick
            label={w.canary}
            hint={w.canaryHint}
            options={[[FIRST_READY, w.firstReady], ...deviceOptions(membersOf(group))]}
            value={canary}
            onChange={setCanary}
          />
        </div>
      </FormPart>
      <FormPart of="pace">
        <div className="pairs">
          {LIMITS.map(({ name, ...range }) => (
            <Field
              key={name}
              {...range}
              label={w.limits[name]}
              hint={w.hints[name]}
              type="number"
              isRequired
              value={limits[name]}
              onChange={(typed) => setLimits({ ...limits, [name]: typed })}
            />
          ))}
        </div>
        <WaitPick hint={w.waitHint} value={wait} onChange={setWait} />
      </FormPart>
    </ProposalForm>
  );
}
