import { useQuery } from "@tanstack/react-query";
import { NotebookPen, Pencil, Pin, PinOff, Plus, SearchX } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { answer, api, withPath } from "../api/client";
import { useChange } from "../api/queries";
import type { Schemas } from "../api/types";
import { useWords } from "../i18n";
import { useToolboxWords } from "../i18n/toolbox";
import { Badge } from "../ui/Badge";
import { ChangeDialog, ConfirmButton, DialogButton } from "../ui/Dialog";
import { Rows, SearchBox } from "../ui/lists";
import { Flag, LongField } from "../ui/fields";
import { RequestError } from "../ui/Notice";
import { Intro } from "../ui/Page";
import { RowMenu, useDeletion } from "../ui/RowMenu";
import { Time } from "../ui/Time";

type Note = Schemas["NoteView"];

const ROUTE = "/api/v1/notes/{note_id}";

export default function Memory() {
  const w = useToolboxWords().memory;
  const [query, setQuery] = useState("");
  const notes = useQuery({
    queryKey: ["notes", query],
    queryFn: () =>
      answer(query ? api.POST("/api/v1/notes/search", { body: { query, limit: 20 } }) : api.GET("/api/v1/notes")),
  });
  const [hasSearched, setSearched] = useState(false);
  const hasNotes = Boolean(notes.data?.length);
  function search(text: string) {
    setSearched(true);
    setQuery(text);
  }
  return (
    <>
      <Intro text={w.intro}>
        <DialogButton variant="primary" icon={Plus} opens={(close) => <Save onClose={close} />}>
          {w.add}
        </DialogButton>
      </Intro>
      {(hasNotes || hasSearched) && <SearchBox label={w.search} onSearch={search} />}
      <Rows query={notes} icon={query ? SearchX : NotebookPen} none={query ? w.noMatch : w.none}>
        {(note) => <Row key={note.id} note={note} />}
      </Rows>
      {hasNotes && !query && (
        <div className="actions">
          <ConfirmButton
            action={w.deleteAll}
            title={w.deleteAllTitle}
            hint={w.deleteAllHint}
            change={() => answer(api.DELETE("/api/v1/notes"))}
            refreshes={["notes"]}
          />
        </div>
      )}
    </>
  );
}

function Row({ note }: { note: Note }) {
  const t = useWords();
  const w = useToolboxWords().memory;
  const deletion = useDeletion();
  const path = withPath({ note_id: note.id });
  const pin = useChange(() => answer(api.PATCH(ROUTE, { ...path, body: { pinned: !note.pinned } })), ["notes"]);
  return (
    <li data-testid="note" className="tall">
      <div className="lines">
        <p className="text" dir="auto">
          {note.text}
        </p>
        <p className="meta">
          {note.pinned && (
            <Badge bare look={{ tone: "busy", icon: Pin }}>
              {w.pinned}
            </Badge>
          )}
          <Time at={note.created_at} say={w.savedBy[note.source]} />
          {note.edited_at && <Time at={note.edited_at} say={w.edited} />}
          {note.conversation_id && <Link href={`/chat/${note.conversation_id}`}>{w.conversation}</Link>}
          {note.run_id && <Link href={`/runs/${note.run_id}`}>{w.run}</Link>}
        </p>
        <RequestError error={pin.error} />
      </div>
      <RowMenu
        name={note.text}
        items={[
          { label: t.common.edit, icon: Pencil, opens: (close) => <Save note={note} onClose={close} /> },
          { label: note.pinned ? w.unpin : w.pin, icon: note.pinned ? PinOff : Pin, does: () => pin.mutate() },
          deletion({
            title: w.deleteTitle,
            hint: note.text,
            change: () => answer(api.DELETE(ROUTE, path)),
            refreshes: ["notes"],
          }),
        ]}
      />
    </li>
  );
}

function Save({ note, onClose }: { note?: Note; onClose: () => void }) {
  const t = useWords();
  const w = useToolboxWords().memory;
  const [text, setText] = useState(note?.text ?? "");
  const [pinned, setPinned] = useState(note?.pinned ?? false);
  const body = { text, pinned };
  const save = () =>
    answer(note ? api.PATCH(ROUTE, { ...withPath({ note_id: note.id }), body }) : api.POST("/api/v1/notes", { body }));
  return (
    <ChangeDialog
      title={note ? w.edit : w.add}
      action={t.common.save}
      change={save}
      refreshes={["notes"]}
      onClose={onClose}
    >
      <LongField
        label={w.note}
        hint={w.noteHint}
        value={text}
        onChange={setText}
        maxLength={500}
        isRequired
        autoFocus
      />
      <Flag label={w.pin} hint={w.pinHint} value={pinned} onChange={setPinned} />
    </ChangeDialog>
  );
}
