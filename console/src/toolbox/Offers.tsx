import { Blocks } from "lucide-react";
import type { Schemas } from "../api/types";
import { useCapabilityProviders } from "../devices/known";
import { useToolboxWords } from "../i18n/toolbox";
import { Fold } from "../ui/Fold";
import { Rows } from "../ui/lists";
import { Intro } from "../ui/Page";
import { Presence } from "../ui/Presence";
import { Tags } from "../ui/Tags";

type Provider = Schemas["CapabilityProvider"];

const offerOf = ({ kind, id, live, capabilities }: Provider) =>
  kind === "device" ? `${live} ${capabilities.join()}` : id;

/** Who offers which tools to this person. Devices that offer the same share a row. */
export default function Offers() {
  const w = useToolboxWords().offers;
  const providers = useCapabilityProviders();
  const hostOf = (id: string) => providers.data?.find((each) => each.id === id);
  const alike = new Map<string, Provider[]>();
  for (const each of providers.data ?? []) alike.set(offerOf(each), [...(alike.get(offerOf(each)) ?? []), each]);
  return (
    <>
      <Intro text={w.intro} />
      <Rows query={providers} icon={Blocks} none={w.none}>
        {(provider) => {
          const { id, kind, name, host_id: hostId, live, capabilities } = provider;
          const [first, ...others] = alike.get(offerOf(provider)) ?? [];
          return (
            first === provider && (
              <li key={id} data-testid="provider">
                <div className="lines">
                  <p className="row-title">
                    <bdi>{kind === "server" ? w.kinds.server : name}</bdi>
                    {kind !== "server" && <span className="aside">{w.kinds[kind]}</span>}
                    {kind === "mcp" && hostOf(hostId)?.kind === "device" && (
                      <bdi className="aside">{hostOf(hostId)?.name}</bdi>
                    )}
                    <Presence online={live} />
                  </p>
                  {others.length > 0 && (
                    <Fold title={w.others(others.length)}>
                      <p>{others.map((each) => each.name).join(", ")}</p>
                    </Fold>
                  )}
                  <Tags items={[...new Set(capabilities.map((each) => each.replace(/\.[^.]*$/, "")))]} />
                  {capabilities.length > 0 ? (
                    <Fold title={w.tools(capabilities.length)}>
                      <Tags items={capabilities} />
                    </Fold>
                  ) : (
                    <p className="aside">{w.nothing}</p>
                  )}
                </div>
              </li>
            )
          );
        }}
      </Rows>
    </>
  );
}
