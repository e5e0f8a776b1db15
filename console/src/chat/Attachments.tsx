import { File as FileIcon, LoaderCircle, Paperclip, X } from "lucide-react";
import { use, useEffect, useEffectEvent, useState } from "react";
import { answer, api, ApiError, cache, withPath } from "../api/client";
import { sending } from "../api/slow";
import type { Failure } from "../api/types";
import { useChatWords } from "../i18n/chat";
import { fileName, fileSize, workspaceAddress } from "../lib/files";
import { newId } from "../lib/uuid";
import { Shared } from "../plans/Share";
import { Button } from "../ui/Button";
import { FailureNotice, Notice } from "../ui/Notice";
import { amendDraft, type Attachment, drafts } from "./drafts";
import { conversationFor } from "./settings";

const MOST_FILES = 20;

const filesOf = (key: string) => drafts.get()[key]?.files ?? [];
const takeOut = (key: string, id: string) => amendDraft(key, { files: filesOf(key).filter((each) => each.id !== id) });

// If this fails, the file still goes with its conversation.
const discard = (path: string) =>
  api.DELETE("/api/v1/workspace/files/{file_path}", withPath({ file_path: path })).catch(() => undefined);

async function upload(key: string, file: File): Promise<string> {
  const saved = await answer(
    api.POST("/api/v1/conversations/{conversation_id}/attachments/{file_name}", {
      ...withPath({ conversation_id: await conversationFor(key), file_name: file.name }),
      ...sending(file),
    }),
  );
  return saved.path;
}

interface Problem {
  words: string;
  failure?: Failure;
}

/** Files go up as soon as they are chosen, so that sending does not wait for them. */
export function useAttaching(key: string) {
  const w = useChatWords().files;
  const [said, setSaid] = useState<{ key: string; problems: Problem[] }>({ key, problems: [] });
  const say = (problem: Problem) => setSaid(({ problems }) => ({ key, problems: [...problems, problem] }));
  const clear = () => setSaid({ key, problems: [] });

  async function attachOne(file: File) {
    const attachment = { id: newId(), name: file.name, size: file.size };
    amendDraft(key, { files: [...filesOf(key), attachment] });
    try {
      const { file_bytes: most } = await cache.query({
        queryKey: ["chat", "workspace"],
        queryFn: () => answer(api.GET("/api/v1/workspace")),
        staleTime: Infinity,
      });
      if (file.size > most) {
        takeOut(key, attachment.id);
        say({ words: w.tooLarge(file.name, fileSize(most)) });
        return;
      }
      const path = await upload(key, file);
      if (!filesOf(key).some(({ id }) => id === attachment.id)) await discard(path);
      else
        amendDraft(key, { files: filesOf(key).map((each) => (each.id === attachment.id ? { ...each, path } : each)) });
    } catch (error) {
      takeOut(key, attachment.id);
      say({ words: w.failed(file.name), failure: error instanceof ApiError ? error.failure : undefined });
    }
  }

  function attach(files: Iterable<File>) {
    const chosen = [...files];
    const room = MOST_FILES - filesOf(key).length;
    clear();
    if (chosen.length > room) say({ words: w.tooMany(MOST_FILES) });
    for (const file of chosen.slice(0, room)) void attachOne(file);
  }

  const problems = (said.key === key ? said.problems : []).map(({ words, failure }, index) =>
    failure ? (
      <FailureNotice key={index} role="alert" lead={words} failure={failure} />
    ) : (
      <Notice key={index} role="alert" tone="bad" data-testid="not-attached">
        {words}
      </Notice>
    ),
  );
  return { attach, problems, clear };
}

/** The whole window takes a drop, since a near miss would make the browser open the file instead. */
export function DropZone({ onDrop }: { onDrop: (files: FileList) => void }) {
  const w = useChatWords().files;
  const [depth, setDepth] = useState(0);
  const handle = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "dragenter") setDepth((now) => now + 1);
    if (event.type === "dragleave") setDepth((now) => Math.max(0, now - 1));
    if (event.type === "drop") {
      setDepth(0);
      onDrop(event.dataTransfer.files);
    }
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, (event) => handle(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return (
    depth > 0 && (
      <div className="drop-zone">
        <Paperclip />
        {w.drop}
      </div>
    )
  );
}

export function DraftFiles({ draftKey, files }: { draftKey: string; files: Attachment[] }) {
  const w = useChatWords().files;
  function remove({ id, path }: Attachment) {
    takeOut(draftKey, id);
    // A message whose answer was lost may have arrived with it.
    if (path && !drafts.get()[draftKey]?.attempt?.attachments.includes(path)) void discard(path);
  }
  return (
    files.length > 0 && (
      <ul className="files" aria-label={w.attached}>
        {files.map((file) => (
          <li key={file.id} className="file" data-testid="attachment" data-state={file.path ? "ready" : "uploading"}>
            {file.path ? <FileIcon /> : <LoaderCircle className="spin" />}
            <bdi className="one-line">{file.name}</bdi>
            <small>{fileSize(file.size)}</small>
            <Button variant="quiet" small icon={X} aria-label={w.remove(file.name)} onPress={() => remove(file)} />
          </li>
        ))}
      </ul>
    )
  );
}

export function SentFiles({ paths }: { paths: string[] }) {
  const w = useChatWords().files;
  // A workspace is its owner's alone, so a reader gets the names only.
  const isShared = use(Shared);
  return (
    paths.length > 0 && (
      <ul className="files" aria-label={w.attached}>
        {paths.map((path) => {
          const named = (
            <>
              <FileIcon />
              <bdi className="one-line">{fileName(path)}</bdi>
            </>
          );
          return (
            <li key={path}>
              {isShared ? (
                <span className="file">{named}</span>
              ) : (
                <a className="file" href={workspaceAddress(path)} download>
                  {named}
                </a>
              )}
            </li>
          );
        })}
      </ul>
    )
  );
}
