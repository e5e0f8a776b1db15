import { useMutation } from "@tanstack/react-query";
import { CircleCheck, Hourglass, Plus, TriangleAlert } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { answer, api, refresh } from "../api/client";
import { useDevices, useMay, useReach, useSession } from "../api/queries";
import type { NewDeviceCode } from "../api/types";
import { useWords } from "../i18n";
import { useDeviceWords } from "../i18n/devices";
import { Copyable } from "../ui/Copy";
import { DialogButton, FormDialog, ShownOnce } from "../ui/Dialog";
import { ChoiceField, Field } from "../ui/fields";
import { Notice, Prose, RequestError } from "../ui/Notice";
import { Deadline } from "../ui/Time";
import { useKnownGroups } from "./known";

const SYSTEMS = ["windows", "linux", "code"] as const;
type System = (typeof SYSTEMS)[number];

export function AddDeviceButton() {
  return (
    <DialogButton variant="primary" icon={Plus} opens={(close) => <AddDevice onClose={close} />}>
      {useWords().devices.add}
    </DialogButton>
  );
}

function AddDevice({ onClose }: { onClose: () => void }) {
  const t = useWords();
  const w = useDeviceWords().add;
  const manages = useMay()("manage_devices");
  const groups = useKnownGroups();
  const reach = useReach();
  const [amount, setAmount] = useState<"one" | "many">("one");
  const [name, setName] = useState("");
  const [count, setCount] = useState("10");
  const [group, setGroup] = useState("");
  const [chosen, setChosen] = useState<System>("windows");
  const isLoopback = reach.data?.url === null;
  const system = isLoopback ? "code" : chosen;

  const isOpen = useRef(false);
  useEffect(() => {
    isOpen.current = true;
    return () => void (isOpen.current = false);
  }, []);
  const invite = useMutation({
    mutationFn() {
      const which = amount === "one" ? { name: name.trim() } : { count: Number(count) };
      const body = { ...which, group: group.trim() || null, system: system === "code" ? null : system };
      return answer(api.POST("/api/v1/device-invitations", { body }));
    },
    // The server makes no code until the bundle is built. Once this is closed, nobody would see one.
    retry: (_, error) => isOpen.current && error.failure.code === "BUNDLE_BUILDING",
    retryDelay: 0,
    onSuccess: () => refresh("codes"),
    gcTime: 0,
  });
  if (invite.data) return <Instructions invitation={invite.data} system={system} onClose={onClose} />;
  return (
    <FormDialog
      title={t.devices.add}
      action={system === "code" ? w.getCode : w.getLine}
      isIncomplete={!reach.data}
      request={invite}
      onSubmit={invite.mutate}
      onClose={onClose}
    >
      <RequestError error={reach.error} />
      {isLoopback && (
        <Notice tone="warn" icon={TriangleAlert} data-testid="loopback">
          {w.loopback}
        </Notice>
      )}
      {invite.isPending && system !== "code" ? (
        <Notice tone="busy" icon={Hourglass} role="status" data-testid="building">
          {w.building}
        </Notice>
      ) : (
        <>
          {manages && (
            <ChoiceField
              label={w.howMany}
              options={["one", "many"]}
              value={amount}
              name={(each) => w.amounts[each]}
              onChange={setAmount}
            />
          )}
          {amount === "one" ? (
            <Field
              label={t.common.name}
              hint={w.nameHint}
              value={name}
              onChange={setName}
              maxLength={64}
              isRequired
              autoFocus
            />
          ) : (
            <Field
              label={w.count}
              hint={w.countHint}
              type="number"
              min={1}
              max={1000}
              value={count}
              onChange={setCount}
              isRequired
            />
          )}
          {manages && <Field label={w.group} suggestions={groups} value={group} onChange={setGroup} maxLength={64} />}
          {!isLoopback && (
            <ChoiceField
              label={w.system}
              options={SYSTEMS}
              value={system}
              name={(each) => w.systems[each]}
              onChange={setChosen}
            />
          )}
        </>
      )}
    </FormDialog>
  );
}

function Instructions({
  invitation,
  system,
  onClose,
}: {
  invitation: NewDeviceCode;
  system: System;
  onClose: () => void;
}) {
  const t = useWords();
  const w = useDeviceWords().add;
  const { user } = useSession();
  const { name, install_line: line } = invitation;
  const hasJoined = useDevices().data?.some((device) => device.owner_id === user.id && device.name === name);
  return (
    <ShownOnce title={t.devices.add} shape="roomy" onClose={onClose}>
      {line && system !== "code" ? (
        <>
          <p>{w.paste[system]}</p>
          <Copyable text={line} />
        </>
      ) : (
        <>
          <p>{w.enrol}</p>
          <Copyable text={`surehand worker enroll ${invitation.code}`} />
          <p>{w.start}</p>
          <Copyable text="surehand worker run" />
        </>
      )}
      <p className="aside">
        <Deadline at={invitation.expires_at} say={w.once(invitation.count)} /> <Prose>{w.unattended}</Prose>
      </p>
      {name && (
        <Notice
          tone={hasJoined ? "good" : "neutral"}
          icon={hasJoined ? CircleCheck : Hourglass}
          role="status"
          data-testid="joining"
        >
          {hasJoined ? w.joined(name) : w.waiting(name)}
        </Notice>
      )}
    </ShownOnce>
  );
}
