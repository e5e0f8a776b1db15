import { useInfiniteQuery } from "@tanstack/react-query";
import { Repeat } from "lucide-react";
import { Link } from "wouter";
import { answer, api } from "../api/client";
import { edgeAt, FIRST_PAGE } from "../api/paging";
import { POLL_MS } from "../api/polling";
import { useMay, useSession } from "../api/queries";
import type { Schemas } from "../api/types";
import { useWords } from "../i18n";
import { useMandateWords } from "../i18n/mandates";
import { RiskBadge } from "../plans/marks";
import { Rows } from "../ui/lists";
import { Intro } from "../ui/Page";
import { Deadline, Time } from "../ui/Time";
import { Withdraw } from "./MandateCard";
import { StandingBadge } from "./parts";

type Overseen = Schemas["OverseenMandate"];

const PAGE = 50;

export default function EveryonesMandates() {
  const w = useMandateWords().everyone;
  const mandates = useInfiniteQuery({
    queryKey: ["automation", "everyone"],
    queryFn: ({ pageParam }) =>
      answer(api.GET("/api/v1/oversight/mandates", { params: { query: { ...pageParam, limit: PAGE } } })),
    initialPageParam: FIRST_PAGE,
    getNextPageParam: (page: Overseen[]) => edgeAt(page[PAGE - 1], "confirmed_at"),
    select: ({ pages }) => pages.flat(),
    refetchInterval: POLL_MS,
  });
  return (
    <>
      <Intro text={w.intro} />
      <Rows query={mandates} wrapping icon={Repeat} none={[w.none, w.noneHint]}>
        {(mandate) => <Row key={mandate.id} mandate={mandate} />}
      </Rows>
    </>
  );
}

function Row({ mandate }: { mandate: Overseen }) {
  const t = useWords();
  const w = useMandateWords();
  const isOwn = useSession().user.id === mandate.requester_id;
  const mayStop = useMay()("manage_devices");
  const { id, kind, risk, device_count: devices } = mandate;
  const title = w.everyone.whose(mandate.requester, devices === 1 ? mandate.first_device : w.devices(devices));
  return (
    <li data-testid="overseen-mandate">
      <div>
        {isOwn ? (
          <Link href={`/${kind}s/${id}`} className="row-link">
            {title}
          </Link>
        ) : (
          <p className="row-title">{title}</p>
        )}
        <p className="meta">
          <span>{w.kind[kind]}</span>
          <RiskBadge risk={risk} />
          <Time at={mandate.confirmed_at} say={t.run.confirmed} />
          <Deadline at={mandate.expires_at} say={t.plan.expires} />
        </p>
      </div>
      <div className="actions">
        <StandingBadge standing={mandate.state} />
        {mayStop && <Withdraw small mandate={mandate} />}
      </div>
    </li>
  );
}
