import { useQuery } from "@tanstack/react-query";
import { ChevronRight } from "lucide-react";
import { useState } from "react";
import { Button as AriaButton } from "react-aria-components";
import { answer, api } from "../api/client";
import type { Schemas } from "../api/types";
import { useLanguage } from "../i18n";
import { useCardWords, wordFor } from "../i18n/cards";
import { useChatWords } from "../i18n/chat";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/fields";
import { Prose, RequestError, Unloaded } from "../ui/Notice";
import { Toggle } from "../ui/Toggle";
import { conversationFor, useChangeSettings } from "./settings";

type Tool = Schemas["ToolView"];

const isOn = ({ state }: Tool) => state === "on" || state === "required";
const hasSwitch = ({ state }: Tool) => state === "on" || state === "switched_off";

interface Props {
  draftKey: string;
  deviceId: string;
  onClose: () => void;
}

export default function Tools({ draftKey, deviceId, onClose }: Props) {
  const w = useChatWords().tools;
  const { families } = useCardWords();
  const [search, setSearch] = useState("");
  const change = useChangeSettings(draftKey);
  const { data, error, refetch } = useQuery({
    queryKey: ["chat", "tools", draftKey, deviceId],
    async queryFn() {
      const params = { path: { conversation_id: await conversationFor(draftKey) }, query: { device_id: deviceId } };
      return answer(api.GET("/api/v1/conversations/{conversation_id}/tools", { params }));
    },
    gcTime: 0,
  });
  const wanted = search.trim().toLowerCase();
  const matching = data?.filter(({ id, family, summary }) =>
    [id, wordFor(families, family), summary.en, summary.zh].join("\n").toLowerCase().includes(wanted),
  );
  const set = (tools: Tool[], on: boolean) =>
    change.mutate({ switches: Object.fromEntries(tools.map(({ id }) => [id, on])) });
  return (
    <Dialog title={w.title} shape="wide" onClose={onClose}>
      <Field label={w.search} hint={w.hint} value={search} onChange={setSearch} autoFocus />
      <RequestError error={change.error} />
      <div className="commands families">
        {!matching && <Unloaded error={error} retry={refetch} />}
        {matching?.length === 0 && <p className="muted">{w.none}</p>}
        {[...new Set(matching?.map(({ family }) => family))].map((family) => (
          <Family
            key={`${family} ${String(wanted !== "")}`}
            name={wordFor(families, family)}
            tools={matching?.filter((tool) => tool.family === family) ?? []}
            startsOpen={wanted !== ""}
            set={set}
          />
        ))}
      </div>
    </Dialog>
  );
}

interface FamilyProps {
  name: string;
  tools: Tool[];
  startsOpen: boolean;
  set: (tools: Tool[], on: boolean) => void;
}

function Family({ name, tools, startsOpen, set }: FamilyProps) {
  const w = useChatWords().tools;
  const language = useLanguage();
  const [isOpen, setOpen] = useState(startsOpen);
  const control = (label: string, of: Tool[]) => {
    const switchable = of.filter(hasSwitch);
    if (switchable.length === 0) return <small>{of.some(isOn) ? w.required : w.unavailable}</small>;
    return <Toggle label={label} value={switchable.some(isOn)} onChange={(on) => set(switchable, on)} />;
  };
  return (
    <div data-testid="family">
      <div className="toggle-row">
        <AriaButton className="disclosure" aria-expanded={isOpen} onPress={() => setOpen(!isOpen)}>
          <ChevronRight />
          <strong>{name}</strong>
          <span className="aside">{w.on(tools.filter(isOn).length, tools.length)}</span>
        </AriaButton>
        {control(name, tools)}
      </div>
      {isOpen && (
        <ul>
          {tools.map((tool) => (
            <li key={tool.id} className="toggle-row" data-testid="tool" data-state={tool.state}>
              <div>
                <code>{tool.id}</code>
                <p className="aside">{tool.summary[language]}</p>
                {tool.why && !hasSwitch(tool) && !isOn(tool) && (
                  <p className="aside toned" data-tone="warn">
                    <Prose>{tool.why[language]}</Prose>
                  </p>
                )}
              </div>
              {control(tool.id, [tool])}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
