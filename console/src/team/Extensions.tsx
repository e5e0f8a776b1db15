import { useQuery } from "@tanstack/react-query";
import { Puzzle } from "lucide-react";
import { useState } from "react";
import { answer, api, withPath } from "../api/client";
import { useMay } from "../api/queries";
import type { Schemas } from "../api/types";
import { useToolRuleWords } from "../i18n/toolRules";
import { Confirm } from "../ui/Dialog";
import { Rows } from "../ui/lists";
import { Toggle } from "../ui/Toggle";
import { Notice } from "../ui/Notice";
import { Intro } from "../ui/Page";
import { Tags } from "../ui/Tags";

export default function Extensions() {
  const w = useToolRuleWords().extensions;
  const extensions = useQuery({ queryKey: ["extensions"], queryFn: () => answer(api.GET("/api/v1/extensions")) });
  return (
    <>
      <Intro text={w.intro} />
      <Rows query={extensions} icon={Puzzle} none={w.none}>
        {(extension) => <Row key={extension.name} extension={extension} />}
      </Rows>
    </>
  );
}

function Row({ extension }: { extension: Schemas["ExtensionView"] }) {
  const { extensions: w, enable, disable } = useToolRuleWords();
  const isAdmin = useMay()("administer");
  const [wanted, setWanted] = useState<boolean | null>(null);
  const { name, fault } = extension;
  return (
    <li data-testid="extension" className="tall">
      <div className="lines">
        <p className="row-title">
          <bdi>{name}</bdi>
          <span className="aside">{extension.version}</span>
        </p>
        <p className="aside">{extension.summary}</p>
        {(["capabilities", "hooks"] as const).map(
          (part) =>
            extension[part].length > 0 && (
              <p key={part} className="meta">
                {w[part]} <Tags items={extension[part]} />
              </p>
            ),
        )}
        {fault && (
          <Notice tone="bad">
            <strong>{w.notLoaded}</strong> {fault}
          </Notice>
        )}
      </div>
      <Toggle label={`${enable} ${name}`} value={extension.enabled} onChange={setWanted} isDisabled={!isAdmin} />
      {wanted !== null && (
        <Confirm
          title={name}
          hint={wanted ? w.enableHint : w.disableHint}
          action={wanted ? enable : disable}
          dangerous={!wanted}
          change={() =>
            answer(
              api.PATCH("/api/v1/extensions/{extension_name}", {
                ...withPath({ extension_name: name }),
                body: { enabled: wanted },
              }),
            )
          }
          refreshes={["extensions", "providers"]}
          onClose={() => setWanted(null)}
        />
      )}
    </li>
  );
}
