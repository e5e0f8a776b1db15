import { useInfiniteQuery } from "@tanstack/react-query";
import { File as FileIcon, Folder, FolderOpen, Upload } from "lucide-react";
import { Fragment } from "react";
import { Link, useSearchParams } from "wouter";
import { answer, api } from "../api/client";
import { sending } from "../api/slow";
import type { Schemas } from "../api/types";
import { useWords } from "../i18n";
import { useToolboxWords } from "../i18n/toolbox";
import { fileName, fileSize, workspaceAddress } from "../lib/files";
import { ShowMore } from "../ui/Button";
import { Meter } from "../ui/lists";
import { FileButton } from "../ui/FileButton";
import { Empty, Unloaded } from "../ui/Notice";
import { Intro } from "../ui/Page";
import { RowMenu, useDeletion } from "../ui/RowMenu";
import { Time } from "../ui/Time";
import { Uploads, useUploads } from "./uploads";

type Workspace = Schemas["WorkspaceView"];

const ROUTE = "/api/v1/workspace/files/{file_path}";

const pageOf = (folder: string) => (folder ? `/toolbox/files?${new URLSearchParams({ folder })}` : "/toolbox/files");

export default function Files() {
  const w = useToolboxWords().files;
  const folder = useSearchParams()[0].get("folder") ?? "";
  const listing = useInfiniteQuery({
    queryKey: ["files", folder],
    queryFn: ({ pageParam: offset }) =>
      answer(api.GET("/api/v1/workspace", { params: { query: { folder: folder || ".", offset } } })),
    initialPageParam: 0,
    getNextPageParam: (page: Workspace) => page.next_offset,
  });
  const workspace = listing.data?.pages[0];
  const entries = listing.data?.pages.flatMap((page) => page.entries);
  const uploads = useUploads("files", async (file, overwrite) => {
    if (workspace && file.size > workspace.file_bytes) return w.tooLarge(fileSize(workspace.file_bytes));
    const path = { file_path: folder ? `${folder}/${file.name}` : file.name };
    await answer(api.PUT(ROUTE, { params: { path, query: { overwrite } }, ...sending(file) }));
  });
  const parts = folder.split("/");
  return (
    <>
      <Intro text={w.intro}>
        <FileButton
          variant="primary"
          icon={Upload}
          picks={{ allowsMultiple: true }}
          isPending={uploads.isPending}
          onFiles={uploads.start}
        >
          {w.upload}
        </FileButton>
      </Intro>
      <Uploads of={uploads} />
      {folder && (
        <nav className="crumbs" aria-label={w.folder}>
          <Link href={pageOf("")}>{w.top}</Link>
          {parts.map((part, depth) => (
            <Fragment key={depth}>
              <span aria-hidden>/</span>
              {depth < parts.length - 1 ? (
                <Link href={pageOf(parts.slice(0, depth + 1).join("/"))}>{part}</Link>
              ) : (
                <bdi>{part}</bdi>
              )}
            </Fragment>
          ))}
        </nav>
      )}
      {!entries && <Unloaded error={listing.error} retry={listing.refetch} />}
      {entries?.length === 0 && <Empty icon={FolderOpen} title={w.none} hint={w.noneHint} data-testid="empty" />}
      <ul className="rows">
        {entries?.map((entry) => (
          <Row key={entry.path} entry={entry} />
        ))}
      </ul>
      <ShowMore of={listing} />
      {workspace && workspace.used_bytes > 0 && (
        <Meter
          label={w.used(fileSize(workspace.used_bytes), fileSize(workspace.quota_bytes))}
          used={workspace.used_bytes}
          limit={workspace.quota_bytes}
        />
      )}
    </>
  );
}

function Row({ entry: { path, kind, size, modified } }: { entry: Schemas["FileEntry"] }) {
  const t = useWords();
  const w = useToolboxWords().files;
  const deletion = useDeletion();
  const name = fileName(path);
  const recursive = kind === "folder";
  return (
    <li data-testid="file">
      {recursive ? <Folder className="row-icon" /> : <FileIcon className="row-icon" />}
      <div>
        {recursive ? (
          <Link className="row-link" href={pageOf(path)}>
            <bdi>{name}</bdi>
          </Link>
        ) : (
          <a className="row-link" download aria-label={w.download(name)} href={workspaceAddress(path)}>
            <bdi>{name}</bdi>
          </a>
        )}
        <p className="meta">
          {size !== null && <span>{fileSize(size)}</span>}
          <Time at={modified} />
        </p>
      </div>
      <RowMenu
        name={name}
        items={[
          deletion({
            title: t.common.deleteTitle(name),
            hint: recursive ? w.deleteFolderHint : w.deleteHint,
            change: () => answer(api.DELETE(ROUTE, { params: { path: { file_path: path }, query: { recursive } } })),
            refreshes: ["files"],
          }),
        ]}
      />
    </li>
  );
}
