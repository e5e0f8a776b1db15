import { Monitor, Server } from "lucide-react";
import type { Device } from "../api/types";
import { deviceOptions } from "../devices/DevicePick";
import { useWords } from "../i18n";
import { useChatWords } from "../i18n/chat";
import { chosenDevice } from "../lib/preferences";
import { SERVER_DEVICE } from "../plans/device";
import { Presence } from "../ui/Presence";
import { Picker } from "./Picker";

export function DevicePicker({ devices, device }: { devices: Device[]; device: Device | undefined }) {
  const t = useWords();
  const w = useChatWords().settings;
  const names = new Map(deviceOptions(devices));
  const nameOf = ({ id, name }: Device) => names.get(id) ?? name;
  return (
    <Picker
      label={t.chat.device}
      icon={device ? Monitor : Server}
      shown={device ? nameOf(device) : w.noDevice}
      beside={device && <Presence online={device.online} />}
      besideWords={device && t.devices[device.online ? "online" : "offline"]}
      testId={device ? "device" : "server-only"}
      state={device?.online === false ? "offline" : "online"}
      options={[
        ...devices.map((each) => ({ id: each.id, name: nameOf(each), hint: <Presence online={each.online} /> })),
        { id: SERVER_DEVICE, name: w.noDevice, hint: w.noDeviceHint },
      ]}
      value={device?.id ?? SERVER_DEVICE}
      onChange={chosenDevice.set}
    />
  );
}
