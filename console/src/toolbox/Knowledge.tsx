import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { BookOpen, FileText, SearchX, TriangleAlert, Upload } from "lucide-react";
import { useState } from "react";
import { answer, api, withPath } from "../api/client";
import { useMay } from "../api/queries";
import { sending } from "../api/slow";
import type { Passage, Schemas } from "../api/types";
import { useWords } from "../i18n";
import { useToolboxWords } from "../i18n/toolbox";
import { fileSize } from "../lib/files";
import { PassagePlace } from "../plans/Findings";
import { Badge } from "../ui/Badge";
import { ShowMore } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Part, Rows, SearchBox } from "../ui/lists";
import { FileButton } from "../ui/FileButton";
import { Empty, Unloaded } from "../ui/Notice";
import { Intro } from "../ui/Page";
import { RowMenu, useDeletion } from "../ui/RowMenu";
import { Tags } from "../ui/Tags";
import { Time } from "../ui/Time";
import { ShareFlag } from "./ShareFlag";
import { Uploads, useUploads } from "./uploads";

type Document = Schemas["DocumentView"];

const PAGE = 50;

export default function Knowledge() {
  const w = useToolboxWords().knowledge;
  const [shared, setShared] = useState(false);
  const [query, setQuery] = useState("");
  const uploads = useUploads("documents", async (file) => {
    await answer(api.POST("/api/v1/documents", { params: { query: { name: file.name, shared } }, ...sending(file) }));
    return undefined;
  });
  const listing = useInfiniteQuery({
    queryKey: ["documents", "named", query],
    queryFn: ({ pageParam: offset }) =>
      answer(api.GET("/api/v1/documents", { params: { query: { named: query, offset, limit: PAGE } } })),
    initialPageParam: 0,
    getNextPageParam: ({ total }: Schemas["DocumentPage"], _, offset) =>
      offset + PAGE < total ? offset + PAGE : undefined,
  });
  const total = listing.data?.pages[0]?.total;
  return (
    <>
      <Intro text={w.intro}>
        <ShareFlag value={shared} onChange={setShared} />
        <FileButton
          variant="primary"
          icon={Upload}
          picks={{ allowsMultiple: true }}
          isPending={uploads.isPending}
          onFiles={uploads.start}
        >
          {w.add}
        </FileButton>
      </Intro>
      <Uploads of={uploads} />
      <SearchBox label={w.search} onSearch={setQuery} />
      {query && <Found query={query} />}
      {total === undefined && <Unloaded error={listing.error} retry={listing.refetch} />}
      {total === 0 && !query && <Empty icon={BookOpen} title={w.none} hint={w.noneHint} data-testid="empty" />}
      {total !== undefined && total > 0 && (
        <Part title={query ? w.named(total) : w.documents(total)}>
          <ul className="rows">
            {listing.data?.pages.flatMap(({ documents }) =>
              documents.map((each) => <Row key={each.id} document={each} />),
            )}
          </ul>
          <ShowMore of={listing} />
        </Part>
      )}
    </>
  );
}

function Found({ query }: { query: string }) {
  const w = useToolboxWords().knowledge;
  const found = useQuery({
    queryKey: ["documents", "search", query],
    queryFn: () => answer(api.POST("/api/v1/documents/search", { body: { query, limit: 10 } })),
    select: ({ sources }) => sources,
  });
  return (
    <Part title={w.passagesFound}>
      <Rows query={found} icon={SearchX} none={w.noMatch}>
        {(passage) => <PassageRow key={`${passage.document_id}.${passage.number}`} passage={passage} named />}
      </Rows>
    </Part>
  );
}

function PassageRow({ passage, named }: { passage: Passage; named?: boolean }) {
  return (
    <li data-testid="passage">
      <div className="lines">
        <p className="row-title">
          {named && <bdi>{passage.document}</bdi>}
          <bdi className="aside">
            <PassagePlace of={passage} />
          </bdi>
        </p>
        <p className="text">{passage.text}</p>
      </div>
    </li>
  );
}

function Row({ document }: { document: Document }) {
  const t = useWords();
  const { knowledge: w, shared } = useToolboxWords();
  const deletion = useDeletion();
  const mayDelete = useMay()(document.shared ? "administer" : "run");
  return (
    <li data-testid="document">
      <div>
        <p className="row-title">
          <bdi>{document.name}</bdi>
          <Tags items={document.shared ? [shared] : []} />
        </p>
        <p className="meta">
          <span>{fileSize(document.size)}</span>
          <span>{w.passages(document.passages)}</span>
          <Time at={document.added_at} />
          {document.scanned_pages > 0 && (
            <Badge bare look={{ tone: "warn", icon: TriangleAlert }}>
              {w.scanned(document.scanned_pages)}
            </Badge>
          )}
        </p>
      </div>
      <RowMenu
        name={document.name}
        items={[
          { label: w.read, icon: FileText, opens: (close) => <Read document={document} onClose={close} /> },
          mayDelete &&
            deletion({
              title: t.common.deleteTitle(document.name),
              hint: document.shared ? w.deleteSharedHint : w.deleteHint,
              change: () =>
                answer(api.DELETE("/api/v1/documents/{document_id}", withPath({ document_id: document.id }))),
              refreshes: ["documents"],
            }),
        ]}
      />
    </li>
  );
}

function Read({ document: { id, name, passages: last }, onClose }: { document: Document; onClose: () => void }) {
  const passages = useInfiniteQuery({
    queryKey: ["documents", "passages", id],
    queryFn: ({ pageParam: first }) =>
      answer(
        api.GET("/api/v1/documents/{document_id}/passages", {
          params: { path: { document_id: id }, query: { first, limit: PAGE } },
        }),
      ),
    initialPageParam: 1,
    getNextPageParam: (_page: Passage[], _, first) => (first + PAGE <= last ? first + PAGE : undefined),
    select: ({ pages }) => pages.flat(),
  });
  return (
    <Dialog title={name} shape="wide" onClose={onClose}>
      {!passages.data && <Unloaded error={passages.error} retry={passages.refetch} />}
      <ul className="rows">
        {passages.data?.map((passage) => (
          <PassageRow key={passage.number} passage={passage} />
        ))}
      </ul>
      <ShowMore of={passages} />
    </Dialog>
  );
}
