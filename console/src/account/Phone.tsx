import { useQuery } from "@tanstack/react-query";
import { TriangleAlert } from "lucide-react";
import { answer, api } from "../api/client";
import { useReach } from "../api/queries";
import { useAccountWords } from "../i18n/account";
import { ShownOnce } from "../ui/Dialog";
import { Fold } from "../ui/Fold";
import { Loaded, Notice } from "../ui/Notice";

const newSignInLink = async () => (await answer(api.POST("/api/v1/sign-in-links"))).url;

export function Phone({ onClose }: { onClose: () => void }) {
  const w = useAccountWords().phone;
  return (
    <ShownOnce title={w.title} onClose={onClose}>
      <Loaded query={useReach()}>
        {({ url, authority_url: authority, authority_fingerprint: fingerprint }) =>
          url ? (
            <>
              {authority && (
                <Fold title={w.trustFirst}>
                  <QrCode name="authority" label={w.certificate} link={() => Promise.resolve(authority)} />
                  <p>{w.trust}</p>
                  <code>{fingerprint}</code>
                </Fold>
              )}
              <QrCode name="sign-in" label={w.title} link={newSignInLink} />
              <p>{w.scan}</p>
            </>
          ) : (
            <Notice tone="warn" icon={TriangleAlert} data-testid="loopback">
              {w.loopback}
            </Notice>
          )
        }
      </Loaded>
    </ShownOnce>
  );
}

/** Drawn once, and forgotten when it leaves the screen. */
function QrCode({ name, label, link }: { name: string; label: string; link: () => Promise<string> }) {
  const code = useQuery({
    queryKey: ["qr", name],
    queryFn: async () => answer(api.POST("/api/v1/qr-codes", { body: { text: await link() } })),
    staleTime: Infinity,
    gcTime: 0,
  });
  return (
    <Loaded query={code}>
      {({ rows }) => (
        <svg
          className="qr"
          role="img"
          aria-label={label}
          viewBox={`0 0 ${rows.length} ${rows.length}`}
          data-testid={`qr-${name}`}
        >
          <path
            d={rows
              .flatMap((row, y) =>
                [...row.matchAll(/1+/g)].map(({ 0: run, index: x }) => `M${x} ${y}h${run.length}v1H${x}z`),
              )
              .join("")}
          />
        </svg>
      )}
    </Loaded>
  );
}
