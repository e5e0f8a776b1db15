import type { Device } from "../api/types";
import { useWords } from "../i18n";
import { Pick } from "../ui/fields";

/** Two owners can give their devices the same name, so each is shown with its owner. */
export function DevicePick({ devices, ...pick }: { devices: Device[]; value: string; onChange: (id: string) => void }) {
  const options = devices.map(({ id, name, owner_name: owner }) => [id, `${name} · ${owner}`] as const);
  return <Pick {...pick} label={useWords().chat.device} options={options} />;
}

/** For a list that names an owner only where two devices have the same name. */
export function deviceOptions(devices: Pick<Device, "id" | "name" | "owner_name">[]) {
  const counts = new Map<string, number>();
  for (const { name } of devices) counts.set(name, (counts.get(name) ?? 0) + 1);
  return devices.map(
    ({ id, name, owner_name: owner }) => [id, counts.get(name) === 1 ? name : `${name} · ${owner}`] as const,
  );
}
