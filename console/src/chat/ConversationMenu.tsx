import { useMutation } from "@tanstack/react-query";
import { Download, Pencil, Share2, Trash2 } from "lucide-react";
import { useState } from "react";
import { useLocation } from "wouter";
import { answer, api, cache, withPath } from "../api/client";
import { slowly } from "../api/slow";
import type { Conversation } from "../api/types";
import { useLanguage, useWords } from "../i18n";
import { useChatWords } from "../i18n/chat";
import { ShareDialog } from "../plans/Share";
import { Button } from "../ui/Button";
import { ChangeDialog, Dialog } from "../ui/Dialog";
import { Field } from "../ui/fields";
import { RequestError } from "../ui/Notice";
import { RowMenu } from "../ui/RowMenu";
import { dropDraftOf } from "./drafts";

const ROUTE = "/api/v1/conversations/{conversation_id}";
const FORMATS = { md: "Markdown", json: "JSON" } as const;

export function ConversationMenu({ conversation }: { conversation: Conversation }) {
  const t = useWords();
  const w = useChatWords();
  return (
    <RowMenu
      name={conversation.title}
      items={[
        { label: t.chat.rename, icon: Pencil, opens: (close) => <Rename {...conversation} onClose={close} /> },
        { label: w.export.action, icon: Download, opens: (close) => <Export {...conversation} onClose={close} /> },
        {
          label: t.share.title,
          icon: Share2,
          opens: (close) => <ShareDialog work={{ conversation_id: conversation.id }} onClose={close} />,
        },
        {
          label: t.common.delete,
          icon: Trash2,
          dangerous: true,
          opens: (close) => <Delete {...conversation} onClose={close} />,
        },
      ]}
    />
  );
}

type Props = Conversation & { onClose: () => void };

function Rename({ id, title: before, onClose }: Props) {
  const t = useWords();
  const [title, setTitle] = useState(before);
  return (
    <ChangeDialog
      title={t.chat.renameTitle}
      action={t.common.save}
      change={() => answer(api.PATCH(ROUTE, { ...withPath({ conversation_id: id }), body: { title } }))}
      refreshes={["conversations"]}
      onClose={onClose}
    >
      <Field label={t.common.name} value={title} onChange={setTitle} maxLength={200} isRequired autoFocus />
    </ChangeDialog>
  );
}

function Export({ id, onClose }: Props) {
  const w = useChatWords().export;
  const language = useLanguage();
  const save = useMutation({
    async mutationFn(format: keyof typeof FORMATS) {
      const params = { path: { conversation_id: id }, query: { format, language } };
      const file = await answer(api.GET(`${ROUTE}/export`, { params, parseAs: "blob", ...slowly }));
      // Not named by its title, which may hold what the file itself hides.
      const download = `surehand-${new Date().toLocaleDateString("sv")}-${id.slice(0, 8)}.${format}`;
      const href = URL.createObjectURL(file);
      Object.assign(document.createElement("a"), { href, download }).click();
      URL.revokeObjectURL(href);
    },
    onSuccess: onClose,
  });
  return (
    <Dialog title={w.title} onClose={onClose}>
      <p>{w.hint}</p>
      <p className="aside">{w.hidden}</p>
      <RequestError error={save.error} />
      <div className="actions end">
        {(["json", "md"] as const).map((format) => (
          <Button
            key={format}
            variant={format === "md" ? "primary" : "plain"}
            icon={Download}
            isPending={save.isPending && save.variables === format}
            onPress={() => save.mutate(format)}
          >
            {FORMATS[format]}
          </Button>
        ))}
      </div>
    </Dialog>
  );
}

function Delete({ id, title, onClose }: Props) {
  const t = useWords();
  const [path, navigate] = useLocation();
  async function remove() {
    await answer(api.DELETE(ROUTE, withPath({ conversation_id: id })));
    if (path === `/chat/${id}`) navigate("/chat", { replace: true });
    cache.removeQueries({ queryKey: ["conversation", id] });
    dropDraftOf(id);
  }
  return (
    <ChangeDialog
      title={t.chat.deleteTitle}
      action={t.common.delete}
      dangerous
      change={remove}
      refreshes={["conversations"]}
      onClose={onClose}
    >
      <blockquote dir="auto">{title}</blockquote>
      <p>{t.chat.deleteHint}</p>
    </ChangeDialog>
  );
}
